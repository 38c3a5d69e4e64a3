// Two arms end with the same check and the same result, which are kept once.
// call: 1 5 -> 5
// call: 2 6 -> 6
// call: 1 0x2222222222222222222222222222222222222222222222222222222222222222 -> revert
// call: 2 0x2222222222222222222222222222222222222222222222222222222222222222 -> revert
// storage: 1=1 2=1
// omits: 0x2{64}.*0x2{64}
    jumpi(one, eq(calldataload(0), 1))
    sstore(2, 1)
    jumpi(fail, eq(calldataload(32), 0x2222222222222222222222222222222222222222222222222222222222222222))
    mstore(0, calldataload(32))
    return(0, 32)
one:
    sstore(1, 1)
    jumpi(fail, eq(calldataload(32), 0x2222222222222222222222222222222222222222222222222222222222222222))
    mstore(0, calldataload(32))
    return(0, 32)
fail:
    revert(0, 0)
