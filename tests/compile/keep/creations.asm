// A creation is kept although its address is unused, and its constructor may call back.
// deploy:
// call: 1 value=3 -> 2 0
    codecopy(0, dataOffset(runtime), dataSize(runtime))
    return(0, dataSize(runtime))

runtime: assembly {
        jumpi(callback, iszero(calldatasize))
        sstore(0, 1)
        codecopy(0, dataOffset(child), dataSize(child))
        pop(create(3, 0, dataSize(child)))
        iszero(create2(0, 0, 0, 7))
        32 mstore
        mstore(0, sload(0))
        return(0, 64)
    callback:
        sstore(0, add(sload(0), 1))
        stop

    child: assembly {
        pop(call(gas, caller, 0, 0, 0, 0, 0))
        stop
    }
}
