// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

/// Twenty values are live through the loop, so solc stops with "Stack too deep".
contract TooDeep {
    /// Adds each of 18 cells to the next for some rounds, and returns their sum.
    function stir(uint256 seed, uint256 rounds) external pure returns (uint256) {
        unchecked {
            uint256 a = seed; uint256 b = a + 1; uint256 c = b + 1; uint256 d = c + 1;
            uint256 e = d + 1; uint256 f = e + 1; uint256 g = f + 1; uint256 h = g + 1;
            uint256 i = h + 1; uint256 j = i + 1; uint256 k = j + 1; uint256 l = k + 1;
            uint256 m = l + 1; uint256 n = m + 1; uint256 o = n + 1; uint256 p = o + 1;
            uint256 q = p + 1; uint256 r = q + 1;

            for (uint256 round = 0; round < rounds; round++) {
                a += r; b += a; c += b; d += c; e += d; f += e; g += f; h += g; i += h;
                j += i; k += j; l += k; m += l; n += m; o += n; p += o; q += p; r += q;
            }
            return a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + p + q + r;
        }
    }
}
