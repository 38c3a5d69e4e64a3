// The hash of known words is folded, to the length asked for.
// call: -> 0x290decd9548b62a8d60345a988386fc84ba6bc95484008f6362f93160ef3e563 0x15fed0451499512d95f3ec5a41c878b9de55f21878b5b4e190d4667ec709b4cf
// flags: --runs=10000
// omits: keccak256
    mstore(0x40, memoryguard(0x80))
    mstore(0, 0)
    keccak256(0, 31) keccak256(0, 32)
    0 mstore 0x20 mstore
    return(0, 0x40)
