// Logs and outgoing calls keep their order and their data, whether or not a result is used.
// call: 5 value=9 -> 6
// logs: 3
    mstore(0x40, memoryguard(0x80))
    mstore(0, calldataload(0))
    log1(0, 32, 1)
    pop(call(gas, 0xbeef, 3, 0, 32, 0, 0))
    log1(0, 32, 1)
    pop(staticcall(gas, 0xbeef, 0, 32, 0, 0))
    pop(staticcall(gas, 0xbeef, 0, 32, 0, 0))
    mstore8(0, 1)
    log0(0, 1)
    mstore(0, selfbalance)
    return(0, 32)
