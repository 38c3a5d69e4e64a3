// A field that is scaled to an index is shifted once.
// call: 0xabcdef -> 0x1798
// call: -1 -> 0x1ffc
// omits: shl
{
    mstore(0, shl(2, and(shr(9, calldataload(0)), 0x7ff)))
    return(0, 32)
}
