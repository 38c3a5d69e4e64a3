// Memory-safe code overwrites part of the free memory pointer, reads it, and restores it.
// call: -1 -> 0xffffffffffffffffffffffffffffffffffffffff 0xff00 0x20
    mstore(0x40, memoryguard(0x80))
    mload(0x40)
    mstore(0x34, calldataload(0))
    shr(96, mload(0x40)) dup2 mstore
    mstore(0x34, 0)
    mstore8(0x7e, 0xff)
    mload(0x60) dup2 32 add mstore
    mstore(0x60, 0)
    mstore(0x40, add(mload(0x40), 32))
    dup1 mload(0x40) sub dup2 64 add mstore
    96 swap1 return
