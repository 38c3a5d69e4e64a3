// A halting path writes far past the guard once the spilled values are used.
// flags: --disable=gather-offsets,split-live-ranges
// call: 1 2 -> 1 2
// storage: 99=173
    mstore(0x40, memoryguard(0x80))
    add(sload(1), 1)  add(sload(2), 2)  add(sload(3), 3)  add(sload(4), 4)  add(sload(5), 5)  add(sload(6), 6)
    add(sload(7), 7)  add(sload(8), 8)  add(sload(9), 9)  add(sload(10), 10)  add(sload(11), 11)  add(sload(12), 12)
    add(sload(13), 13)  add(sload(14), 14)  add(sload(15), 15)  add(sload(16), 16)  add(sload(17), 17)  add(sload(18), 18)
    sstore(and(calldatasize, 0xff), 0)
    dupx(18) dupx(18) mul
    add add add add add add add add add add add add add add add add add add
    99 sstore
    calldatacopy(0, 0, calldatasize)
    pop(staticcall(gas, 4, 0, calldatasize, 0, 0))
    returndatacopy(0, 0, returndatasize)
    return(0, returndatasize)
