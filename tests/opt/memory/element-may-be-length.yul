// An element is the length's slot if its index is large enough, and never if it is packed.
// call: 0 -1 -> 5 5
// storage: 0=5 0x100000000000000000000000000000000000000000000000000000000000000=9 0x1ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff=9
// call: -0x100000000000000000000000000000000000000000000000000000000000000 0 -> 5 9
{
    let data := shl(248, 1)
    sstore(0, 5)
    sstore(add(data, shr(8, calldataload(32))), 9)
    mstore(0, sload(0))
    sstore(add(data, calldataload(0)), 9)
    mstore(32, sload(0))
    return(0, 64)
}
