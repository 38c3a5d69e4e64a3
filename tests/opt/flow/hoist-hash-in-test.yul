// The loop's test hashes the array's slot too. Neither hash is left in the loop.
// call: 5 -> 3
// omits: mload|:[^:]*keccak256[^:]*jumpi
{
    function entry(key) -> slot { mstore(0, key) mstore(32, 7) slot := keccak256(0, 64) }
    function first(array) -> slot { mstore(0, array) slot := keccak256(0, 32) }
    sstore(entry(5), 3)
    let sum := 0
    for { let i := 0 } lt(i, sload(entry(calldataload(0)))) { i := add(i, 1) } {
        sum := add(sum, add(i, sload(add(first(entry(calldataload(0))), i))))
    }
    mstore(0, sum)
    return(0, 32)
}
