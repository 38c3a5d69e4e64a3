// The callee reads the gas that it is given, so a load stays on its side of a static call.
// call: 9 -> 1 0
    jumpi(callback, iszero(calldatasize))
    pop(staticcall(gas, address, 0, 0, 0, 32))
    sload(calldataload(0))
    pop(staticcall(gas, address, 0, 0, 32, 32))
    mstore(0, gt(sub(mload(0), mload(32)), 2000))
    32 mstore
    return(0, 64)
callback:
    mstore(0, gas) return(0, 32)
