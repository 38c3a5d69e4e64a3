// Where the first check fails, the index may lead out of the heap, to the slot of that check's flag.
// The other words are used more, so it is the flag that is spilled.
// call: 0 0 ->
// call: 1 -5 -> revert
// call: 1 -6 -> revert
// call: 1 -7 -> revert
// call: 1 -8 -> revert
    mstore(0x40, memoryguard(0x80))
    sstore(calldataload(96), calldataload(0))
    sload(0) sload(1) sload(2) sload(3) sload(4) sload(5)
    dup5 dup5 dup5 dup5 0 0 log4  dup4 dup4 dup4 dup4 0 0 log4  dup5 dup2 0 0 log2
    sstore(calldataload(96), 0)
    add(mload(0x40), shl(5, calldataload(32)))
    dup7 fail jumpi
    0 swap1 mstore
    jumpi(fail, calldataload(64))
    log0(mload(0x40), 0x100)
    dup5 dup5 dup5 dup5 0 0 log4  dup4 dup4 dup4 dup4 0 0 log4
    1 sstore 2 sstore 3 sstore 4 sstore 5 sstore
    stop
fail:
    revert(0, 0)
