// A sum stays out of storage while its loop runs. It is stored on each way out, and not if there is no trip.
// call: 0 0 -> 0
// call: 4 9 -> 10
// call: 9 3 -> 16
// storage: 1=16
// call: 9 0 -> revert 17
// storage: 1=16
{
    for { let i := 1 } iszero(gt(i, calldataload(0))) { i := add(i, 1) } {
        sstore(1, add(sload(1), i))
        if eq(i, calldataload(32)) { break }
        if iszero(calldataload(32)) { mstore(0, sload(1)) revert(0, 32) }
    }
    mstore(0, sload(1))
    return(0, 32)
}
