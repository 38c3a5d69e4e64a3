// A store that burns the gas waits for its check.
// call: 1 0 -> revert
    jumpi(fail, calldataload(0))
    mstore(0x10000000, calldatasize)
    jumpi(fail, calldataload(32))
    stop
fail:
    revert(0, 0)
