// The hash of no bytes is folded, wherever they lie.
// call: -1 -> 0xc5d2460186f7233c927e7db2dcc703c0e500b653ca82273b7bfad8045d85a470
// omits: keccak256
{
    mstore(0, keccak256(calldataload(0), 0))
    return(0, 32)
}
