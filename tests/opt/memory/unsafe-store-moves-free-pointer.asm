// Without the promise, a store through any pointer may change the free pointer.
// call: 0x40 -> 0x200
// call: 0x100 -> 0x80
    mstore(0x40, memoryguard(0x80))
    unsafeasm
    mstore(calldataload(0), 0x200)
    mstore(0, mload(0x40))
    return(0, 32)
