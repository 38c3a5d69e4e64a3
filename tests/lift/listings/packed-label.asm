// A call's target passes through the masks and shifts of solc's function pointers.
// call: 6 -> 36
    done calldataload(0)
    jump(and(0xffffffff, shr(32, or(shl(32, square), 0x1234))))
done:
    0 mstore
    return(0, 32)
square:
    dup1 mul swap1 jump
