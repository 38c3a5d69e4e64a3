// An index that may be negative leads from the start of the heap to the scratch space.
// call: 0 -> 9
// call: 1 -> 1
    mstore(0x40, memoryguard(0x80))
    mstore(0, 1)
    mstore(add(mload(0x40), shl(5, sub(calldataload(0), shr(5, mload(0x40))))), 9)
    sstore(0, mload(0))
    mstore(0, sload(0)) return(0, 0x20)
