// Memory grows, and is hashed, where the input does so: not at a later store, or at an equal hash.
// call: 7 -> 1 1 1 1
    mstore(0x40, memoryguard(0x80))
    mload(0x40)
    gas mstore(add(dup4, 0x8000), 1) gas swap1 sub 3000 lt
    mstore(add(dup4, 0x8000), 2)
    0 sstore
    mstore(0, calldataload(0))  keccak256(0, 32)
    gas keccak256(0, 32) gas swap1 swap2 sub 35 lt 1 sstore
    eq 2 sstore
    gas mload(add(dup3, 0x10000)) gas swap1 swap2 sub 3000 lt
    add 96 mstore
    mstore(0, sload(0)) mstore(32, sload(1)) mstore(64, sload(2))
    return(0, 128)
