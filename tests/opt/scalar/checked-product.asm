// The check of a product with a constant needs no division.
// call: 3 -> 96
// call: 0 -> 0
// call: 0x07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff -> -32
// call: 0x0800000000000000000000000000000000000000000000000000000000000000 -> revert
// omits: div|mul
    jumpi(fits, or(iszero(calldataload(0)), eq(32, div(mul(calldataload(0), 32), calldataload(0)))))
    revert(0, 0)
fits:
    mstore(0, mul(calldataload(0), 32))
    return(0, 32)
