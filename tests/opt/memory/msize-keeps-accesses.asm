// Stores and loads that nothing needs still grow the memory.
// call: -> 0x120 0x220
    mstore(0x40, memoryguard(0x80))
    mstore(0x100, 0)
    msize
    pop(mload(0x200))
    mstore(0x20, msize)
    0 mstore
    return(0, 0x40)
