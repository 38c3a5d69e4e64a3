// The sum of two 128-bit signed numbers needs no check at 256 bits.
// call: -5 3 -> -2
// omits: invalid
    signextend(15, calldataload(0)) signextend(15, calldataload(32))
    dup2 dup2 add                       // x y sum
    0 dup4 slt dup3 dup3 slt            // x y sum (x < 0) (sum < y)
    dup1 dup3 iszero and
    swap2 swap1 iszero and or
    never jumpi
    0 mstore
    return(0, 32)
never:
    invalid
