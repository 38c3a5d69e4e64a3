// A packed field is found with shifts, at any offset.
// call: 0xaabbccdd 2 -> 0xbb
// call: 0xaabbccdd 0x2000000000000000000000000000000000000000000000000000000000000000 -> 0
// omits: exp
    mstore(0, and(div(calldataload(0), exp(0x100, calldataload(32))), 0xff))
    return(0, 32)
