// The free pointer moves by a store at a loaded address. The next object starts where it was put.
// call: 0x40 -> 0x60 7
    mstore(0x40, memoryguard(0x80))
    tstore(calldataload(32), calldataload(0))
    mload(0x40)
    7 dup2 mstore
    dup1 0x60 add tload(0) mstore
    mstore(mload(0x40), 8)
    dup1 mload 0x20 mstore
    mload(0x40) sub 0 mstore
    return(0, 0x40)
