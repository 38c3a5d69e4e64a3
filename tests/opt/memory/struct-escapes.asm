// A struct is reached through a pointer that was stored, and by a variable index.
// call: 0 -> 5 7
// call: 0x20 -> 5 8
    mstore(0x40, memoryguard(0x80))
    mstore(0x40, add(mload(0x40), and(calldataload(0), 0xe0)))
    mload(0x40)
    dup1 0x20 add 0x40 mstore
    5 dup2 mstore
    0 tstore
    mload(0x40)
    dup1 0x40 add 0x40 mstore
    7 dup2 mstore
    8 dup2 0x20 add mstore
    pop(staticcall(gas, 4, 0, 0, 0, 0))
    calldataload(0) add mload 0x20 mstore
    mstore(0, mload(tload(add(callvalue, 0))))
    return(0, 0x40)
