// In a static call the first store fails, with no data, though it is overwritten or changes nothing.
// call: 0 -> 0 0
// call: 1 -> 0 0
    mstore(0x40, memoryguard(0x80))
    jumpi(inner, eq(calldatasize, 0x21))
    mstore(0, calldataload(0))
    mstore(0, staticcall(100000, address, 0, 0x21, 0, 0))
    mstore(0x20, returndatasize)
    return(0, 0x40)
inner:
    jumpi(idle, calldataload(0))
    sstore(0, 1)
    jumpi(fail, iszero(callvalue))
    sstore(0, 2)
    stop
fail:
    revert(0, 0x20)
idle:
    sstore(0, sload(0))
    stop
