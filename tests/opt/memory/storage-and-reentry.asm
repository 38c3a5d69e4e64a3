// A call may come back in, and read or change storage and transient storage.
// call: 1 -> 11 21
// storage: 0=3
    mstore(0x40, memoryguard(0x80))
    jumpi(outer, calldatasize)
    sstore(0, add(sload(0), 1))
    tstore(0, add(tload(0), 1))
    stop
outer:
    sstore(0, 10)
    tstore(0, 20)
    pop(call(gas, address, 0, 0, 0, 0, 0))
    mstore(0, sload(0))
    mstore(0x20, tload(0))
    sstore(0, 3)
    return(0, 0x40)
