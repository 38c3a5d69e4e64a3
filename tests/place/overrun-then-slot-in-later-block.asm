// A halting path writes far past the guard. At reach 4 it needs spilled values, but only after a branch.
// call: 0 -> 21
// call: 1 -> revert 22
    mstore(0x40, memoryguard(0x80))
    add(sload(1), 1) add(sload(2), 2) add(sload(3), 3) add(sload(4), 4) add(sload(5), 5) add(sload(6), 6)
    dup6 10 sstore
    calldatacopy(0, calldatasize, 0x400)
    log0(0, 0x400)
    jumpi(fail, calldataload(0))
    add add add add add 0 mstore
    return(0, 32)
fail:
    add add add add add 1 add 0 mstore
    revert(0, 32)
