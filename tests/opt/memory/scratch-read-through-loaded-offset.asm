// A store to the scratch space is read only through an object's address plus a loaded offset.
// call: -> 7
    mstore(0x40, memoryguard(0x80))
    tstore(calldatasize, sub(0x20, mload(0x40)))
    mstore(0x20, 7)
    mload(add(mload(0x40), tload(0)))
    0x20 mstore
    return(0x20, 0x20)
