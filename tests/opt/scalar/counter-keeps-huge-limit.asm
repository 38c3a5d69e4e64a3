// This limit times 32 wraps to 0, and the loop has another way out, so it must still be entered.
// call: 0x0800000000000000000000000000000000000000000000000000000000000000 0 9 -> 9
    0
loop:
    calldataload(0) dup2 lt iszero done jumpi
    dup1 5 shl 32 add calldataload
    dup1 found jumpi
    pop 1 add jump(loop)
found:
    0 mstore
done:
    return(0, 32)
