// A caller's slots are live across a callee that fills its own.
// flags: --disable=inline --disable=inline-single-calls
// call: -> 21
    mstore(0x40, memoryguard(0x80))
    add(sload(1), 1) add(sload(2), 2) add(sload(3), 3) add(sload(4), 4) add(sload(5), 5) add(sload(6), 6)
    back jump(inner)
back:
    dup6 1 sstore dup5 2 sstore dup4 3 sstore dup3 4 sstore dup2 5 sstore dup1 6 sstore
    add add add add add 0 mstore
    return(0, 32)
inner:
    add(sload(1), 11) add(sload(2), 12) add(sload(3), 13) add(sload(4), 14) add(sload(5), 15) add(sload(6), 16)
    dup6 11 sstore dup5 12 sstore dup4 13 sstore dup3 14 sstore dup2 15 sstore dup1 16 sstore
    add add add add add 17 sstore
    jump
