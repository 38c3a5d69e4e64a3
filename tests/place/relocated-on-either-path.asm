// At reach 4 the unit is relocated. An access on one path does not prove the address small on the
// other, where it must not wrap into the region.
// call: 64 0 -> 21
// call: 64 1 -> 21
// call: -32 0 -> revert
// call: -32 1 -> revert
    unsafeasm
    add(sload(1), 1) add(sload(2), 2) add(sload(3), 3) add(sload(4), 4) add(sload(5), 5) add(sload(6), 6)
    dup6 10 sstore
    calldataload(0) jumpi(byte_wide, calldataload(32))
    7 swap1 mstore jump(sum)
byte_wide:
    7 swap1 mstore8
sum:
    log0(0, 96)
    add add add add add 0 mstore
    return(0, 32)
