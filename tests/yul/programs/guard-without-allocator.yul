// memoryguard promises nothing about 0x40: here that word points into the scratch space.
// call: 0 -> 7
{
    let heap := memoryguard(128)
    mstore(0x40, calldataload(0))
    mstore(0, 1)
    mstore(mload(0x40), 7)
    mstore(heap, mload(0))
    return(heap, 32)
}
