// An entry that is read and then written is hashed once, and read once.
// call: 1 2 -> 2
// call: 1 3 -> 5
// omits: keccak256.*keccak256|sload.*sload
    mstore(0x40, memoryguard(0x80))
    mstore(0, calldataload(0)) mstore(0x20, 3)
    add(sload(keccak256(0, 0x40)), calldataload(32))
    mstore(0, calldataload(0)) mstore(0x20, 3)
    keccak256(0, 0x40) sstore
    sstore(0, 1)
    mstore(0, calldataload(0)) mstore(0x20, 3)
    mstore(0, sload(keccak256(0, 0x40)))
    return(0, 32)
