// Via-IR's access to a byte of a word, and its test of an index after a push. Arguments: a word, an
// index, and a value.
// call: 0x1234 31 0x34 -> 0x1234 1 1
// call: 0x1234 62 0x5ab -> 0xab34 0 1
// call: -3 0 0xff -> -3 1 1
// call: -1 32 0 -> 0xffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff 0 0
// emits: \bbyte\b
{
    let word := calldataload(0)
    let value := calldataload(64)
    let offset := shl(3, sub(31, and(calldataload(32), 31)))
    let mask := shl(offset, 0xff)
    mstore(0, or(and(word, not(mask)), and(shl(offset, value), mask)))
    mstore(32, eq(shl(248, shr(offset, word)), shl(248, value)))
    mstore(64, lt(shr(1, word), shr(1, add(word, 2))))
    return(0, 96)
}
