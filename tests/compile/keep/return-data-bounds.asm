// A copy from past the end of the return data fails, even if it is empty or nothing reads it.
// call: 0 0 -> 1
// call: 1 0 -> revert
// call: 0 1 -> revert
    returndatacopy(0x80, calldataload(0), 0)
    returndatacopy(0x80, 0, calldataload(32))
    mstore(0, 1)
    return(0, 32)
