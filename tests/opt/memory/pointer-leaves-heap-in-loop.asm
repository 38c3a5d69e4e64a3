// A pointer starts in the heap, and reaches the scratch space only after passing through other
// variables on many trips.
// call: 0x20 9 -> 2
// call: 0x20 8 -> 1
    mstore(0x40, memoryguard(0x80))
    mstore(0x20, 1)
    mload(0x40) dup1 dup1 dup1 dup1 dup1 dup1 dup1 dup1
    calldataload(32)
again:
    calldataload(0) swap2 swap3 swap4 swap5 swap6 swap7 swap8 swap9 swap10 pop
    1 swap1 sub dup1 again jumpi
    mstore(0x20, 1)
    2 dup11 mstore
    mstore(0, mload(0x20))
    return(0, 0x20)
