// An account is named by the low 160 bits, and a byte store takes the low 8.
// call: -1 0x1234 -> 0 hex"35"
// omits: and|shr
    mstore(0, extcodesize(and(calldataload(0), sub(shl(160, 1), 1))))
    mstore8(32, and(add(and(calldataload(32), 0xffff), 1), 0xff))
    return(0, 33)
