// StorageWriteRemovalBeforeConditionalTermination: a callee may end the call with the first store.
// call: 1 ->
// storage: 0=1
// call: 0 ->
// storage: 0=2
// call: 2 -> revert
// storage: 0=2
    sstore(0, 1) tstore(0, 1)
    back jump(maybe_stop)
back:
    jumpi(fail, eq(calldataload(0), 2))
    sstore(0, 2) tstore(0, 2)
    again jump(maybe_stop)
again:
    stop
fail:
    revert(0, 0)
maybe_stop:
    jumpi(finish, eq(calldataload(0), 1))
    jump
finish:
    return(0, 0)
