// Relocation must not wrap a huge address into the slots: an empty access there succeeds, and any
// other still runs out of gas.
// call: -32 0 -> 21
// call: -1 0 -> 21
// call: -32 32 -> revert
// call: -64 1 -> revert
    add(sload(0), 1) add(sload(1), 2) add(sload(2), 3) add(sload(3), 4) add(sload(4), 5) add(sload(5), 6)
    calldatacopy(calldataload(0), 0, calldataload(32))
    log0(calldataload(0), calldataload(32))
    dup6 dup6 add dup5 add dup4 add dup3 add dup2 add 0 mstore
    log4(0, 32, dup6, dup4, dup2, dup1)
    return(0, 32)
