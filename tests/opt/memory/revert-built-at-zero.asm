// An error that one block writes in full needs no free pointer; one with a gap keeps what lay there.
// call: 0 7 -> revert hex"12345678" 7
// call: 1 7 -> revert hex"12345678" 0 7
// omits: mload
    mstore(0x40, memoryguard(0x80))
    mstore(0x20, not(0))
    jumpi(gap, calldataload(0))
    mstore(mload(0x40), shl(224, 0x12345678))
    mstore(add(mload(0x40), 4), calldataload(32))
    revert(mload(0x40), 0x24)
gap:
    mstore(mload(0x40), shl(224, 0x12345678))
    mstore(add(mload(0x40), 0x24), calldataload(32))
    revert(mload(0x40), 0x44)
