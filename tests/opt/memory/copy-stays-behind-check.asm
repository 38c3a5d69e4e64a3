// The stores behind a check must not run before it when the object may be the empty one at 0x60:
// they would reach the spill slot that the check reads.
// call: 0 1 -> revert
// call: 1 0
    mstore(0x40, memoryguard(0x80))
    add(sload(99), calldataload(32))
    sload(0) sload(1) sload(2) sload(3) sload(4) sload(5) sload(6) sload(7) sload(8) sload(9) sload(10) sload(11) sload(12) sload(13) sload(14) sload(15) sload(16) sload(17) sload(18) sload(19)
    log0(0, 0)
    0x60 jumpi(chosen, iszero(calldataload(0)))
    pop mload(0x40) log0(0, 0)
chosen:
    0 dup2 mstore
    dupx(22) fail jumpi
    0 dup2 0x20 add mstore
    0 dup2 0x40 add mstore
    0 dup2 0x60 add mstore
    0 dup2 0x80 add mstore
    0 dup2 0xa0 add mstore
    0 dup2 0xc0 add mstore
    0xe0 swap1 log0
    0 sstore 1 sstore 2 sstore 3 sstore 4 sstore 5 sstore 6 sstore 7 sstore 8 sstore 9 sstore 10 sstore 11 sstore 12 sstore 13 sstore 14 sstore 15 sstore 16 sstore 17 sstore 18 sstore 19 sstore 20 sstore
    stop
fail:
    revert(0, 0)
