// A later store cuts a word short, and the hash of what is left is known. So is that of a range that
// is unchanged, but not once its length or one of its bytes differs.
// call: 40 -> 1 1 0 0 0
// call: 0 -> 1 1 0 1 0
{
    mstore(128, "abcdef")
    mstore(131, "xy")
    let packed := keccak256(128, 5)
    mstore(128, "abcxy")
    let whole := keccak256(128, add(5, shr(250, calldataload(0))))
    mstore(130, "xy")
    let shorter := keccak256(128, 5)

    let length := calldataload(0)
    calldatacopy(256, 0, 64)
    let first := keccak256(256, length)
    let again := keccak256(256, length)
    let longer := keccak256(256, add(length, 1))
    mstore8(295, 1)
    let changed := keccak256(256, length)

    mstore(0, eq(packed, whole))
    mstore(32, eq(first, again))
    mstore(64, eq(first, longer))
    mstore(96, eq(first, changed))
    mstore(128, eq(packed, shorter))
    return(0, 160)
}
