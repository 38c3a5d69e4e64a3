// A bundler sees each read of storage or the world, so none runs before the check that guards it.
// call: 0 -> 0
// call: 1 -> revert
// emits: jumpi.*sload.*jumpi.*tload.*jumpi.*timestamp.*jumpi.*selfbalance.*jumpi.*\bexp\b
    jumpi(fail, calldataload(0))
    jumpi(fail, sload(calldataload(32)))
    jumpi(fail, tload(calldataload(32)))
    jumpi(fail, eq(timestamp, 12345))
    jumpi(fail, selfbalance)
    jumpi(fail, eq(exp(7, calldatasize), 2))
    return(0, 32)
fail:
    revert(0, 0)
