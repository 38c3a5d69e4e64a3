// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

interface Priced {
    function price() external view returns (uint256);
}

library Tax {
    function rate() external pure returns (uint256) { return 3; }
}

contract Item {
    uint256 immutable price = 7;
    function() internal pure returns (uint256) lookup = listed;

    function listed() internal pure returns (uint256) { return 7; }

    fallback() external { require(lookup() == price); }
}

contract Shop {
    fallback(bytes calldata) external returns (bytes memory) {
        if (Tax.rate() == 3) return type(Receipt).runtimeCode;
        new Item();
        return "A string of more than one hundred and twenty-eight bytes is kept as data after the code, so that this input has a blob to refer to.";
    }
}

contract Receipt {}
