// A call that comes back sees the stores before it, and changes what is loaded after it.
// call: 1 -> 15 27
// storage: 0=1
    jumpi(callback, iszero(calldatasize))
    sstore(0, 5) tstore(0, 7)
    pop(call(gas, address, 0, 0, 0, 0, 0))
    mstore(0, sload(0)) mstore(32, tload(0))
    sstore(0, 1) tstore(0, 2)
    return(0, 64)
callback:
    sstore(0, add(sload(0), 10))
    tstore(0, add(tload(0), 20))
    stop
