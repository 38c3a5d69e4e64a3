// mulDiv finds the high word of a product only if there is one. (2^128 - 1)(2^128 + 1) has none,
// though its residue is below its low word.
// call: 0 -1 -> 0 0
// call: 3 5 -> 15 0
// call: 0xffffffffffffffffffffffffffffffff 0x100000000000000000000000000000001 -> -1 0
// call: 0x100000000000000000000000000000000 0x100000000000000000000000000000000 -> 0 1
// call: -1 -1 -> 1 -2
// omits: mulmod.*jumpi
{
    let a := calldataload(0)
    let b := calldataload(32)
    let residue := mulmod(a, b, not(0))
    let low := mul(a, b)
    let high := sub(sub(residue, low), lt(residue, low))
    mstore(0, low)
    if high { mstore(32, high) }
    return(0, 64)
}
