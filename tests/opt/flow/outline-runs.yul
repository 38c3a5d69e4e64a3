// Three copies of a run that checks, stores and reads the gas. Its value outlives only two of them.
// flags: -Os
// call: 1 2 3 -> 0x3001 0x3203 0x9509
// call: 0x100 2 3 -> revert 0xbad
// call: 1 0x100 3 -> revert 0xbad
// call: 1 2 0x100 -> revert 0xbad
// call: 1 2 9 -> revert
{
    let a := calldataload(0)
    if shr(8, a) { mstore(0, 0xbad) revert(0, 32) }
    a := add(xor(mul(a, 0x0101), 0x1100), 0x2000)
    if eq(a, 0x3809) { revert(0, 0) }
    sstore(caller(), add(add(sload(caller()), a), gt(gas(), 100)))
    log2(0, 0, 0x1234, a)

    let b := calldataload(32)
    if shr(8, b) { mstore(0, 0xbad) revert(0, 32) }
    b := add(xor(mul(b, 0x0101), 0x1100), 0x2000)
    if eq(b, 0x3809) { revert(0, 0) }
    sstore(caller(), add(add(sload(caller()), b), gt(gas(), 100)))
    log2(0, 0, 0x1234, b)

    let c := calldataload(64)
    if shr(8, c) { mstore(0, 0xbad) revert(0, 32) }
    c := add(xor(mul(c, 0x0101), 0x1100), 0x2000)
    if eq(c, 0x3809) { revert(0, 0) }
    sstore(caller(), add(add(sload(caller()), c), gt(gas(), 100)))
    log2(0, 0, 0x1234, c)

    mstore(0, a)
    mstore(32, c)
    mstore(64, sload(caller()))
    return(0, 96)
}
