// A write fails in a static call, even if it stores what is there, or a revert follows it.
// call: 0 -> 0 0 0 0 0
    jumpi(callback, eq(calldatasize, 1))
    mstore8(0xa0, 1) mstore(0, staticcall(50000, address, 0xa0, 1, 0, 0))
    mstore8(0xa0, 2) mstore(32, staticcall(50000, address, 0xa0, 1, 0, 0))
    mstore8(0xa0, 3) pop(staticcall(50000, address, 0xa0, 1, 0, 0)) mstore(64, returndatasize)
    mstore8(0xa0, 4) pop(staticcall(50000, address, 0xa0, 1, 0, 0)) mstore(96, returndatasize)
    mstore8(0xa0, 5) pop(staticcall(50000, address, 0xa0, 1, 0, 0)) mstore(128, returndatasize)
    return(0, 160)
callback:
    byte(0, calldataload(0))
    dup1 1 eq same_storage jumpi
    dup1 2 eq same_transient jumpi
    dup1 3 eq store_then_revert jumpi
    dup1 4 eq transient_then_revert jumpi
    log0(0, 0) revert(0, 4)
same_storage:
    sstore(0, sload(0)) stop
same_transient:
    tstore(0, tload(0)) stop
store_then_revert:
    sstore(0, 1) revert(0, 4)
transient_then_revert:
    tstore(0, 1) revert(0, 4)
