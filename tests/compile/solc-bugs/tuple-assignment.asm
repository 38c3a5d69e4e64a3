// TupleAssignmentMultiStackSlotComponents: the values that an edge exchanges move at once.
// call: 1 -> 6 1 2 3 4 5
// call: 4 -> 3 4 5 6 1 2
    mstore(0x40, memoryguard(0x80))
    6 5 4 3 2 1 calldataload(0)
head:
    swap1 swap2 swap3 swap4 swap5 swap6 swap1
    1 swap1 sub dup1 head jumpi
    pop mload(0x40)
    swap1 dup2 mstore  swap1 dup2 32 add mstore  swap1 dup2 64 add mstore
    swap1 dup2 96 add mstore  swap1 dup2 128 add mstore  swap1 dup2 160 add mstore
    192 swap1 return
