// A call's output runs past the guard on a halting path that then needs spilled values.
// flags: --disable=gather-offsets,split-live-ranges
// call: -> 173
    mstore(0x40, memoryguard(0x80))
    jumpi(callback, eq(caller, address))
    add(sload(1), 1)  add(sload(2), 2)  add(sload(3), 3)  add(sload(4), 4)  add(sload(5), 5)  add(sload(6), 6)
    add(sload(7), 7)  add(sload(8), 8)  add(sload(9), 9)  add(sload(10), 10)  add(sload(11), 11)  add(sload(12), 12)
    add(sload(13), 13)  add(sload(14), 14)  add(sload(15), 15)  add(sload(16), 16)  add(sload(17), 17)  add(sload(18), 18)
    pop(call(gas, address, 0, 0, 0, 0, 0x400))
    dupx(18) dupx(18) mul
    add add add add add add add add add add add add add add add add add add
    0 mstore
    return(0, 0x20)
callback:
    calldatacopy(0, calldatasize, 0x400) return(0, 0x400)
