// A copy of one word is a load and a store, even where the two overlap.
// call: 0x1122 -> 0x1122 0x2200000000000000000000000000000000000000000000000000000000000000
// omits: mcopy|calldatacopy
    mstore(0x40, memoryguard(0x80))
    calldatacopy(0, 0, 32)
    mcopy(0x20, 0x1f, 32)
    return(0, 0x40)
