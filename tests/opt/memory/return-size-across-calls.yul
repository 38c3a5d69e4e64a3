// The size of the return data is read again only where no call has changed it.
// call: 3 0 -> 3 3 3
// call: 3 2 -> 3 9 5
{
    function echo(size) { pop(staticcall(gas(), 4, 0, size, 0, 0)) }

    echo(calldataload(0))
    let first := returndatasize()
    let sum := returndatasize()
    for { let i := 0 } lt(i, calldataload(32)) { i := add(i, 1) } {
        sum := add(sum, mul(i, add(returndatasize(), 2)))
        echo(add(returndatasize(), 1))
    }
    mstore(0, first)
    mstore(32, sum)
    mstore(64, returndatasize())
    return(0, 96)
}
