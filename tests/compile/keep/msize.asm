// Code that reads MSIZE keeps every access, used or not, and never sees a spill slot.
// call: 1 2 3 4 5 6 -> 0x60 0x120 0x220 0x320 0x440 21
    mstore(0x40, memoryguard(0x80))
    sload(0) sload(1) sload(2) sload(3) sload(4) sload(5)
    msize
    pop(mload(0x100)) msize
    mstore(0x200, 1) msize
    pop(keccak256(0x300, 1)) msize
    calldatacopy(0x401, 0, 32) msize
    0x80 mstore 0x60 mstore 0x40 mstore 0x20 mstore 0 mstore
    21 add add add add add add 0xa0 mstore
    return(0, 0xc0)
