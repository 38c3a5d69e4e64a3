// For a while 0x40 holds a pointer to the scratch space, put there directly or at a loaded address.
// call: 0x20 0x40 -> 2 4
// call: 0 0x40 -> 1 3
    mstore(0x40, memoryguard(0x80))
    tstore(calldataload(64), calldataload(32))
    mload(0x40)
    mstore(0x40, and(calldataload(0), 0x20))
    log0(0, 0) pop(gas)
    mstore(0x20, 1) mstore(mload(0x40), 2) mload(0x20)
    dup2 0x40 mstore
    mstore(tload(0), calldataload(0))
    mstore(0x20, 3) mstore(mload(0x40), 4) mload(0x20)
    dup3 0x40 mstore
    0x20 mstore 0 mstore
    return(0, 0x40)
