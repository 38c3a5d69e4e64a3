// Words that are allocated one by one are read together, through an earlier free pointer.
// call: 3 -> 3 2 1
    mstore(0x40, memoryguard(0x80))
    mload(0x40)
    calldataload(0)
again:
    mload(0x40)
    dup1 0x20 add 0x40 mstore
    dup2 swap1 mstore
    1 swap1 sub
    dup1 again jumpi
    pop
    dup1 mload(0x40) sub swap1 return
