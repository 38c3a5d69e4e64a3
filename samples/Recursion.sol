// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

/// Too many values are live across a recursive call. Fixed memory slots alone cannot hold them,
/// since each level would overwrite those of its caller.
contract Recursion {
    function walk(uint256 x, uint256 depth) public pure returns (uint256 sum) {
        if (depth == 0) return x;
        unchecked {
            uint256 a = x * x % 101; uint256 b = a * x % 101; uint256 c = b * x % 101;
            uint256 d = c * x % 101; uint256 e = d * x % 101; uint256 f = e * x % 101;
            uint256 g = f * x % 101; uint256 h = g * x % 101; uint256 i = h * x % 101;
            uint256 j = i * x % 101; uint256 k = j * x % 101; uint256 l = k * x % 101;
            uint256 m = l * x % 101; uint256 n = m * x % 101; uint256 o = n * x % 101;
            uint256 p = o * x % 101; uint256 q = p * x % 101; uint256 r = q * x % 101;

            sum = walk(r, depth - 1);
            sum ^= a; sum += r; sum ^= b; sum += q; sum ^= c; sum += p; sum ^= d; sum += o; sum ^= e;
            sum += n; sum ^= f; sum += m; sum ^= g; sum += l; sum ^= h; sum += k; sum ^= i; sum += j;
            sum ^= a; sum += b; sum ^= c; sum += d; sum ^= e; sum += f; sum ^= g; sum += h; sum ^= i;
            sum += j; sum ^= k; sum += l; sum ^= m; sum += n; sum ^= o; sum += p; sum ^= q; sum += r;
        }
    }
}
