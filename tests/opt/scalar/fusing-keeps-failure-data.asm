// The failure reports what memory held, so the store between the checks stays after the first.
// call: 1 0 -> revert 0
// call: 0 1 -> revert 5
// call: 0 0 -> 5
    mstore(32, calldatasize)
    jumpi(fail, calldataload(0))
    mstore(0, 5)
    jumpi(fail, calldataload(32))
    return(0, 32)
fail:
    revert(0, 32)
