// The amount of a shift becomes known after the shift. A bound that is above any result of that
// shift says nothing of the shifted word.
// call: 2 0x10000 -> 0x100 1
// call: 2 0x100 -> 1 0
// call: 3 0x100 -> revert
    mstore(0, shr(and(xor(mul(calldataload(0), 5), 2), 0xff), calldataload(32)))
    jumpi(fail, iszero(eq(calldataload(0), 2)))
    jumpi(fail, gt(mload(0), 0x0100000000000000000000000000000000000000000000000000000000000001))
    mstore(32, gt(calldataload(32), 0x1000))
    return(0, 64)
fail:
    revert(0, 0)
