// A bundler must see the hash that leads to an account's entry, even where the address is a constant.
// call: -> 0
// flags: --runs=10000
// emits: keccak256
    mstore(0x40, memoryguard(0x80))
    mstore(0, 0x1234567890123456789012345678901234567890) mstore(0x20, 1)
    mstore(0, sload(keccak256(0, 0x40)))
    return(0, 0x20)
