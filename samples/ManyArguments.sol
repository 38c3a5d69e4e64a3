// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

/// A function with more arguments than DUP16 can reach.
contract ManyArguments {
    /// Two dot products, of vectors made from x and y.
    function compare(uint256 x, uint256 y) external pure returns (uint256, uint256) {
        return (
            dot(x, 1, x, 2, x, 3, x, 4, x, 5, y, 6, y, 7, y, 8, y, 9, y, 10),
            dot(y, 1, y, 2, y, 3, y, 4, y, 5, x, 6, x, 7, x, 8, x, 9, x, 10)
        );
    }

    function dot(
        uint256 a0, uint256 b0, uint256 a1, uint256 b1, uint256 a2, uint256 b2, uint256 a3, uint256 b3,
        uint256 a4, uint256 b4, uint256 a5, uint256 b5, uint256 a6, uint256 b6, uint256 a7, uint256 b7,
        uint256 a8, uint256 b8, uint256 a9, uint256 b9
    ) internal pure returns (uint256) {
        unchecked {
            return a0 * b0 + a1 * b1 + a2 * b2 + a3 * b3 + a4 * b4
                + a5 * b5 + a6 * b6 + a7 * b7 + a8 * b8 + a9 * b9;
        }
    }
}
