// KeccakCaching and OptimizerStaleKnowledgeAboutSHA3: a hash depends on its length and on each byte.
// call: 7 31 -> 0 0 0 1
    mstore(0, calldataload(0))
    keccak256(0, 32)
    dup1 keccak256(0, 23) eq 0x80 mstore
    dup1 keccak256(0, calldataload(32)) eq 0xa0 mstore
    mstore8(calldataload(32), 8)
    dup1 keccak256(0, 32) eq 0xc0 mstore
    mstore8(31, 7)
    keccak256(0, 32) eq 0xe0 mstore
    return(0x80, 0x80)
