// At reach 4 the entry and `inner` both spill. `middle` does not, yet it must keep their slots apart.
// call: -> 21
// storage: 10=11 11=81
    mstore(0x40, memoryguard(0x80))
    add(sload(1), 1) add(sload(2), 2) add(sload(3), 3) add(sload(4), 4) add(sload(5), 5) add(sload(6), 6)
    back jump(middle)
back:
    dup6 0 mstore dup5 32 mstore
    add add add add add 0 mstore
    return(0, 32)

middle:
    leave jump(inner)
leave:
    sstore(12, 0) jump

inner:
    add(sload(1), 11) add(sload(2), 12) add(sload(3), 13) add(sload(4), 14) add(sload(5), 15) add(sload(6), 16)
    dup6 10 sstore
    add add add add add 11 sstore
    jump
