// Unmarked assembly sees where the heap starts, while values are spilled.
// call: -> 21
// storage: 1=1 2=2 3=3 4=4 5=5 6=6 7=0x80
    mstore(0x40, memoryguard(0x80))
    add(sload(1), 1) add(sload(2), 2) add(sload(3), 3) add(sload(4), 4) add(sload(5), 5) add(sload(6), 6)
    unsafeasm
    sstore(7, mload(0x40))
    dup6 1 sstore dup5 2 sstore dup4 3 sstore dup3 4 sstore dup2 5 sstore dup1 6 sstore
    add add add add add 0 mstore
    return(0, 32)
