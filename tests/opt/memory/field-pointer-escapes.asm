// A struct is reached through a pointer to its last field.
// call: 0 -> 8
    mstore(0x40, memoryguard(0x80))
    mstore(0x40, add(mload(0x40), and(calldataload(0), 0xe0)))
    mload(0x40)
    dup1 0x40 add 0x40 mstore
    7 dup2 mstore
    8 dup2 0x20 add mstore
    0x20 add 0 tstore
    mstore(0, mload(tload(callvalue)))
    return(0, 32)
