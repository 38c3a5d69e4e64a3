// A word that was just stored is not loaded again, across a branch too.
// call: 5 0 -> 10
// call: 5 1 -> 10
// omits: mload
    mstore(0x40, memoryguard(0x80))
    mstore(mload(0x40), calldataload(0))
    jumpi(joined, calldataload(32))
    sstore(0, 1)
joined:
    mstore(0, add(mload(mload(0x40)), calldataload(0)))
    return(0, 32)
