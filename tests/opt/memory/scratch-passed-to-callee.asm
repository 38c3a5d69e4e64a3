// Scratch space carries data into a function and out of it.
// call: 3 -> 12
    mstore(0x40, memoryguard(0x80))
    mstore(0, calldataload(0))
    once jump(double)
once:
    mstore(0, mload(0x20))
    twice jump(double)
twice:
    return(0x20, 32)

double:
    mstore(0x20, 0)
    mload(0)
again:
    mstore(0x20, add(mload(0x20), 2))
    1 swap1 sub dup1 again jumpi
    pop jump
