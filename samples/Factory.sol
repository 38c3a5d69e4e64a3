// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

// Nothing here is too deep. It has a library to link, immutables, and a contract that it creates.

library Fees {
    function afterFee(uint256 amount, uint256 percent) external pure returns (uint256) {
        return amount - amount * percent / 100;
    }
}

contract Voucher {
    uint256 public immutable worth;

    constructor(uint256 amount) {
        worth = amount;
    }
}

contract Factory {
    uint256 private immutable percent = 3;

    event Issued(Voucher voucher);

    function issue(uint256 amount) external returns (uint256) {
        Voucher voucher = new Voucher(Fees.afterFee(amount, percent));

        emit Issued(voucher);
        return voucher.worth();
    }
}
