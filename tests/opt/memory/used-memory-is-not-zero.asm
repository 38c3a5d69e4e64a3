// Memory past the free pointer that was used meanwhile must be cleared, in a loop too.
// call: 4 -> 0 0
// logs: 4
    mstore(0x40, memoryguard(0x80))
    calldataload(0)
again:
    mstore(add(mload(0x40), 0x20), 0)
    log0(mload(0x40), 0x40)
    dup1 add(mload(0x40), 0x20) mstore
    1 swap1 sub dup1 again jumpi
    calldatacopy(mload(0x40), calldatasize, 0x40)
    return(mload(0x40), 0x40)
