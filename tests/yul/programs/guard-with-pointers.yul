// memoryguard does not promise that an address which was loaded lies past the scratch space.
// call: 0 -> 7
// call: 96 -> 1
{
    let heap := memoryguard(128)
    sstore(0, calldataload(0))
    mstore(heap, sload(0))
    mstore(0, 1)
    mstore(add(mload(add(heap, calldataload(32))), 0), 7)
    mstore(heap, mload(0))
    return(heap, 32)
}
