// SPDX-License-Identifier: MIT
pragma solidity >=0.8.0;

// Each variable named tagN ends in the byte N, so a test can tell whether a slot holds it.
library Fees {
    function rate(uint256 amount) public pure returns (uint256) { return amount / 100; }
}

contract Ledger {
    uint256 public immutable opening;

    constructor(uint256 seed) { opening = blend(seed, seed + 1, seed + 2, seed + 3); }

    function tagged(uint256 seed, uint256 tag) internal pure returns (uint256) {
        return (seed << 8) | tag;
    }

    function blend(uint256 a, uint256 b, uint256 c, uint256 d) internal pure returns (uint256) {
        unchecked { return (a ^ d) * (b ^ c) + a * b + c * d; }
    }

    /// Settles `rounds` periods — «Größe» is here to put wide characters before the code.
    function settle(uint256 seed, uint256 rounds) external view returns (uint256 total) {
        unchecked {
            uint256 tag1 = tagged(seed * 3, 1); uint256 tag2 = tagged(tag1 * 5, 2);
            uint256 tag3 = tagged(tag2 * 7, 3); uint256 tag4 = tagged(tag3 * 9, 4);
            uint256 tag5 = tagged(tag4 * 11, 5); uint256 tag6 = tagged(tag5 * 13, 6);
            uint256 tag7 = tagged(tag6 * 15, 7); uint256 tag8 = tagged(tag7 * 17, 8);
            uint256 tag9 = tagged(tag8 * 19, 9); uint256 tag10 = tagged(tag9 * 21, 10);
            uint256 tag11 = tagged(tag10 * 23, 11); uint256 tag12 = tagged(tag11 * 25, 12);
            uint256 tag13 = tagged(tag12 * 27, 13); uint256 tag14 = tagged(tag13 * 29, 14);
            uint256 tag15 = tagged(tag14 * 31, 15); uint256 tag16 = tagged(tag15 * 33, 16);
            uint256 tag17 = tagged(tag16 * 35, 17); uint256 tag18 = tagged(tag17 * 37, 18);
            for (uint256 round = 0; round < rounds; round++) {
                total = blend(total, tag1, tag18, tag2) ^ blend(total, tag17, tag3, tag16);
                total = blend(total, tag4, tag15, tag5) ^ blend(total, tag14, tag6, tag13);
                total = blend(total, tag7, tag12, tag8) ^ blend(total, tag11, tag9, tag10);
                if (total & 1 == 1) tag1 = tagged(total, 1);
            }
            total += tag1 + Fees.rate(opening);
        }
    }

    function compound(uint256 depth, uint256 seed) public pure returns (uint256) {
        unchecked {
            uint256 tag21 = tagged(seed, 21); uint256 tag22 = tagged(tag21 * 3, 22);
            uint256 tag23 = tagged(tag22 * 5, 23); uint256 tag24 = tagged(tag23 * 7, 24);
            uint256 tag25 = tagged(tag24 * 9, 25);
            uint256 inner = depth == 0 ? 1 : compound(depth - 1, tag25);
            inner = (((inner ^ tag21) * tag25) ^ tag22) * tag24;
            return (((inner ^ tag23) * tag21) ^ tag25) * tag22 + depth;
        }
    }
}

contract Scratch {
    function fold(uint256 at, uint256 seed) external pure returns (uint256 total) {
        assembly {
            let tag31 := or(shl(8, seed), 31)
            let tag32 := or(shl(8, mul(tag31, 3)), 32)
            let tag33 := or(shl(8, mul(tag32, 5)), 33)
            let tag34 := or(shl(8, mul(tag33, 7)), 34)
            for { let i := 0 } lt(i, 3) { i := add(i, 1) } {
                mstore(at, xor(mul(total, tag31), tag34))
                total := xor(mul(mload(at), tag33), tag32)
                at := add(at, 32)
            }
        }
    }
}
