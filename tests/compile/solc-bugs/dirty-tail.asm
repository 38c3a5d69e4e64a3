// DirtyBytesArrayToStorage, EmptyByteArrayCopy and AbiReencodingHeadOverflowWithStaticArrayCleanup:
// a copy writes only its own bytes, which may be none, so the stores around it all count.
// call: 0 -> -1 5
// call: 1 -> 0x00ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff 5
// call: 64 -> 0 0
    mstore(0, not(0)) mstore(32, 5)
    calldatacopy(0, calldatasize, calldataload(0))
    mstore(64, mload(0)) mstore(96, mload(32))
    return(64, 64)
