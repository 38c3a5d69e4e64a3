// An index that is loaded and scaled may be negative, and so lead from the heap to the scratch space.
// call: 0 -> 9 2
// call: 1 -> 1 9
    mstore(0x40, memoryguard(0x80))
    sstore(calldataload(32), sub(calldataload(0), shr(5, mload(0x40))))
    mstore(0, 1) mstore(0x20, 2)
    mstore(add(mload(0x40), shl(5, sload(0))), 9)
    mload(0) mload(0x20)
    sstore(0, 0)
    0x20 mstore 0 mstore
    return(0, 0x40)
