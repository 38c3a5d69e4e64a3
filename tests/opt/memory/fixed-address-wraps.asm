// A number past the scratch space is no pointer to an object: a sum with it may wrap around.
// call: -0x80 -> 7
// call: 0 -> 0
    mstore(0x40, memoryguard(0x80))
    mstore(add(calldataload(0), 0x80), 7)
    return(0, 32)
