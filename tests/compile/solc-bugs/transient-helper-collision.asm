// TransientStorageClearingHelperCollision: helpers that differ only in the store are not one.
// call: -> 0 5 7 0
    sstore(0, 5) sstore(1, 5) tstore(0, 7) tstore(1, 7)
    first calldatasize jump(clear_storage)
first:
    second add(calldatasize, 1) jump(clear_transient)
second:
    mstore(0, sload(0)) mstore(32, sload(1)) mstore(64, tload(0)) mstore(96, tload(1))
    return(0, 128)
clear_storage:
    0 swap1 sstore jump
clear_transient:
    0 swap1 tstore jump
