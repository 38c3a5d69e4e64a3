// A fixed address past reserved memory may be a spill slot, so the store waits for its check.
// call: 0 0 -> 64
// call: 1 0 -> revert
// emits: jumpi.*mstore.*jumpi
    jumpi(fail, calldataload(0))
    mstore(0x100, calldatasize)
    jumpi(fail, calldataload(32))
    log0(0x100, 32)
    return(0x100, 32)
fail:
    revert(0, 0)
