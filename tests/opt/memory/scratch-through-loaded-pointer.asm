// A pointer that is loaded from an object may lead to the scratch space, for a write or a read.
// call: 0x20 -> 9 5
// call: 0 -> 7 9
    mstore(0x40, memoryguard(0x80))
    calldatacopy(mload(0x40), 0, 0x20)
    mstore(0, 5) mstore(0x20, 7)
    mstore(mload(mload(0x40)), 9)
    mload(0x20)
    mstore(0x20, 3)
    mload(xor(mload(mload(0x40)), calldataload(0)))
    0x20 mstore 0 mstore
    return(0, 0x40)
