// A hash between two readings of the gas is paid for there, though an equal one came before.
// call: 3 -> 1 1
// emits: keccak256.*gas.*keccak256.*gas
    mstore(0x40, memoryguard(0x80))
    mstore(0, calldataload(0)) mstore(0x20, 1)
    keccak256(0, 0x40)
    gas
    mstore(0, calldataload(0)) mstore(0x20, 1)
    keccak256(0, 0x40)
    swap1 gas swap1 sub 42 lt
    0 mstore eq 0x20 mstore
    return(0, 0x40)
