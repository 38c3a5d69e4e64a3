// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

library Fees {
    function of_(uint256 amount, uint256 rate) external pure returns (uint256) {
        return amount * rate / 100;
    }
}

contract Vault {
    error TooLittle(uint256 held);

    uint256 public immutable rate;
    mapping(address => uint256) public held;

    constructor(uint256 percent) {
        rate = percent;
    }

    function deposit(uint256 amount) external {
        if (amount > 100) {
            amount -= Fees.of_(amount, rate);
        } else {
            amount = halve(amount);
        }
        held[msg.sender] += amount;
    }

    function withdraw(uint256 amount) external {
        if (amount > held[msg.sender]) {
            revert TooLittle(held[msg.sender]);
        }
        held[msg.sender] -= amount;
    }

    function sum(uint256[] memory terms) external pure returns (uint256 total) {
        uint256 count = terms.length;
        for (uint256 i = 0; i < count; i++) {
            uint256 term = terms[i];
            require(term != 13, "unlucky");
            uint256 weight;
            if (term < 10) {
                weight = 1;
            } else {
                weight = 2;
            }
            total += term * weight;
        }
    }

    function halve(uint256 amount) private pure returns (uint256) {
        return amount / 2;
    }

    function unused() external pure returns (uint256) {
        return 1;
    }
}
