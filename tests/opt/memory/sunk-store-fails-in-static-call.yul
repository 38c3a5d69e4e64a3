// A static call reverts with data in the loop's first trip, and fails without any in a later one.
// call: 0 -> 0 32
// call: 1 -> 0 0
// call: 500 -> 0 0
{
    if eq(calldatasize(), 33) {
        for { let i := 0 } lt(i, 200) { i := add(i, 1) } {
            if eq(i, calldataload(0)) { revert(0, 32) }
            sstore(1, i)
        }
        stop()
    }
    mstore(0, calldataload(0))
    mstore(0, staticcall(100000, address(), 0, 33, 0, 0))
    mstore(32, returndatasize())
    return(0, 64)
}
