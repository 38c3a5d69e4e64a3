// A store that is overwritten later is still needed by a static call between the two.
// call: 1 -> 5 7
    jumpi(callback, iszero(calldatasize))
    sstore(0, 5) tstore(0, 7)
    pop(staticcall(gas, address, 0, 0, 0, 64))
    sstore(0, 0) tstore(0, 0)
    return(0, 64)
callback:
    mstore(0, sload(0)) mstore(32, tload(0))
    return(0, 64)
