// With an UNSAFEASM, even one that never runs, the heap stays where it is and all memory is the
// program's: it fills the first kilobyte while eight values are live.
// call: -> 0x80 36
    mstore(0x40, memoryguard(0x80))
    jumpi(work, 1)
    unsafeasm
work:
    add(sload(0), 1) add(sload(1), 2) add(sload(2), 3) add(sload(3), 4)
    add(sload(4), 5) add(sload(5), 6) add(sload(6), 7) add(sload(7), 8)
    mload(0x40)
    calldatacopy(sload(0), 0, add(sload(0), 0x400))
    0 mstore
    dup8 dup8 add dup7 add dup6 add dup5 add dup4 add dup3 add dup2 add 32 mstore
    log4(0, 0x400, dup8, dup4, dup6, dup1)
    return(0, 64)
