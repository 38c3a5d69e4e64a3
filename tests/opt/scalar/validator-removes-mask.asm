// The decoder's check of an address becomes a shift, and shows that no mask is needed.
// call: 0xffffffffffffffffffffffffffffffffffffffff -> 0xffffffffffffffffffffffffffffffffffffffff
// call: 0x10000000000000000000000000000000000000000 -> revert
// emits: shr
// omits: and
    jumpi(valid, eq(calldataload(0), and(calldataload(0), sub(shl(160, 1), 1))))
    revert(0, 0)
valid:
    mstore(0, and(calldataload(0), sub(shl(160, 1), 1)))
    mstore(32, and(caller, sub(shl(160, 1), 1)))
    return(0, 32)
