// The check of a stored string's length also decides a later test of that length.
// call: 0x0a -> 5 0
// call: 0x3e -> 31 0
// call: 0x40 -> revert 0x22
// call: 0x3f -> revert 0x22
// call: 0x41 -> 32 1
// omits: \beq\b
{
    let slot := calldataload(0)
    let length := shr(1, slot)
    let long := and(slot, 1)
    if iszero(long) { length := and(length, 0x7f) }
    if eq(long, lt(length, 32)) { mstore(0, 0x22) revert(0, 32) }
    switch gt(length, 31)
    case 0 { sstore(0, length) mstore(32, 0) }
    default { sstore(1, length) mstore(32, 1) }
    mstore(0, length)
    return(0, 64)
}
