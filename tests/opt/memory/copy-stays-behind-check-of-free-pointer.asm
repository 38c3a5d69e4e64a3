// The free pointer is lent to the empty object. The stores behind the check would then reach the
// spill slot that the check reads.
// call: 0x60 1 -> revert
    mstore(0x40, memoryguard(0x80))
    add(sload(99), calldataload(32))
    add(sload(1), 1) add(sload(2), 2) add(sload(3), 3) add(sload(4), 4) add(sload(5), 5) add(sload(6), 6)
    add(sload(7), 7) add(sload(8), 8) add(sload(9), 9) add(sload(10), 10) add(sload(11), 11) add(sload(12), 12)
    add(sload(13), 13) add(sload(14), 14) add(sload(15), 15) add(sload(16), 16) add(sload(17), 17) add(sload(18), 18)
    log0(0, 0)
    mstore(0x40, calldataload(0)) mstore8(0x40, 0)
    mload(0x40)
    0 dup2 mstore
    dupx(20) fail jumpi
    0 dup2 0x20 add mstore
    0 dup2 0x40 add mstore
    0 dup2 0x60 add mstore
    0 dup2 0x80 add mstore
    0 dup2 0xa0 add mstore
    0 dup2 0xc0 add mstore
    0 dup2 0xe0 add mstore
    0 dup2 0x100 add mstore
    0 dup2 0x120 add mstore
    0 dup2 0x140 add mstore
    0 dup2 0x160 add mstore
    0 dup2 0x180 add mstore
    0 dup2 0x1a0 add mstore
    0 dup2 0x1c0 add mstore
    0 dup2 0x1e0 add mstore
    0x200 swap1 log0
    0 sstore 1 sstore 2 sstore 3 sstore 4 sstore 5 sstore 6 sstore 7 sstore 8 sstore 9 sstore
    10 sstore 11 sstore 12 sstore 13 sstore 14 sstore 15 sstore 16 sstore 17 sstore 18 sstore
    stop
fail:
    revert(0, 0)
