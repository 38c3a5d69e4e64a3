// Two entries of one mapping are one slot when their keys agree.
// call: 1 2 -> 5
// call: 3 3 -> 6
    mstore(0x40, memoryguard(0x80))
    mstore(0, calldataload(0)) mstore(0x20, 3)
    keccak256(0, 0x40)
    5 dup2 sstore
    mstore(0, calldataload(32))
    sstore(keccak256(0, 0x40), 6)
    sload 0 mstore
    return(0, 32)
