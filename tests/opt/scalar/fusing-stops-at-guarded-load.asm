// A load that the first check guards must not run before it, or it would use all the gas.
// call: 0 -> 0
// call: -64 -> revert 7
    jumpi(fail, gt(calldataload(0), 1000))
    jumpi(fail, mload(calldataload(0)))
    return(0, 32)
fail:
    mstore(0, 7)
    revert(0, 32)
