// A function that uses the free pointer is called while that points to the scratch space, and
// another lends it so and returns.
// call: 0x20 -> 2 6
// flags: --disable=inline,inline-single-calls,specialise
    mstore(0x40, memoryguard(0x80))
    mload(0x40)
    first jump(probe)
first:
    pop
    lent calldataload(0) jump(lend)
lent:
    second jump(probe)
second:
    mstore(0x20, 5) mstore(mload(0x40), 6) mload(0x20)
    dup3 0x40 mstore
    0x20 mstore 0 mstore
    return(0, 0x40)

probe:
    mstore(0x20, 1) mstore(mload(0x40), 2) mload(0x20)
    swap1 jump
lend:
    0x40 mstore jump
