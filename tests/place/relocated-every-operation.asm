// Each kind of address moves, constant or not, while values are spilled.
// flags: --disable=gather-offsets,split-live-ranges
// call: 0 7 -> 173 7 7 7
// call: 0x1000 8 -> 173 8 8 8
    unsafeasm
    add(sload(1), 1)  add(sload(2), 2)  add(sload(3), 3)  add(sload(4), 4)  add(sload(5), 5)  add(sload(6), 6)
    add(sload(7), 7)  add(sload(8), 8)  add(sload(9), 9)  add(sload(10), 10)  add(sload(11), 11)  add(sload(12), 12)
    add(sload(13), 13)  add(sload(14), 14)  add(sload(15), 15)  add(sload(16), 16)  add(sload(17), 17)  add(sload(18), 18)
    sstore(and(calldatasize, 0xff), 0)
    calldatacopy(calldataload(0), 32, 32)
    mcopy(add(calldataload(0), 0x20), calldataload(0), 32)
    pop(call(gas, 4, 0, add(calldataload(0), 0x20), 32, add(calldataload(0), 0x40), 32))
    returndatacopy(add(calldataload(0), 0x60), 0, 32)
    mstore8(0x2000, 0xfe)
    extcodecopy(create(0, 0x2001, 1), 0x2020, 0, 32)
    log1(0x2000, 0x40, keccak256(0, 0x200))
    dupx(18) dupx(18) mul
    add add add add add add add add add add add add add add add add add add
    calldataload(0) mstore
    return(calldataload(0), 0x80)
