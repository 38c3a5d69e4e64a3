// The slot of an array in a mapping is hashed once, before the loop. Each trip still finds in the
// scratch space what the last one left, and the first what was there.
// call: 0 7 0 -> 0 0
// call: 1 7 0 -> 5 0
// call: 1 7 32 -> 6 0
// call: 3 7 32 -> 12 3
// call: 3 7 64 -> 0 3
// omits: keccak256[^:]*sstore
{
    mstore(0, 5)
    mstore(32, 6)
    let key := calldataload(32)
    let seen := 0
    for { let i := 0 } lt(i, calldataload(0)) { i := add(i, 1) } {
        if lt(calldataload(64), 64) { seen := add(seen, mload(calldataload(64))) }
        if gt(seen, 99) { revert(0, 0) }
        mstore(0, key)
        mstore(32, 3)
        mstore(0, keccak256(0, 64))
        sstore(add(keccak256(0, 32), i), i)
    }
    mstore(0, key)
    mstore(32, 3)
    mstore(0, keccak256(0, 64))
    let first := keccak256(0, 32)
    mstore(0, seen)
    mstore(32, add(sload(add(first, 1)), sload(add(first, 2))))
    return(0, 64)
}
