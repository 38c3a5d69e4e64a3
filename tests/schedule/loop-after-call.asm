// At reach 4 spilled values live across a call that spills, and then start a loop. The loop's phis
// may share their slots, but only above the callee's.
// call: 1 -> 1 6 5 4 3 2
// call: 2 -> 2 1 6 5 4 3
    mstore(0x40, memoryguard(0x80))
    add(sload(1), 1) add(sload(2), 2) add(sload(3), 3) add(sload(4), 4) add(sload(5), 5) add(sload(6), 6)
    back jump(callee)
back:
    sstore(9, calldataload(0))
round:
    swap1 swap2 swap3 swap4 swap5
    sstore(9, sub(sload(9), 1)) jumpi(round, sload(9))
    mload(0x40) mstore  add(mload(0x40), 32) mstore  add(mload(0x40), 64) mstore
    add(mload(0x40), 96) mstore  add(mload(0x40), 128) mstore  add(mload(0x40), 160) mstore
    return(mload(0x40), 192)

callee:
    add(sload(1), 11) add(sload(2), 12) add(sload(3), 13) add(sload(4), 14) add(sload(5), 15) add(sload(6), 16)
    dup6 10 sstore
    add add add add add 11 sstore
    jump
