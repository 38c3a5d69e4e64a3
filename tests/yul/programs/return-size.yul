// The clamp that solc puts after a call, on both sides, and with another variable than the tested one.
// call: 5 -> 5 5
// call: 40 -> 32 1
{
    pop(staticcall(gas(), 4, 0, calldataload(0), 0, 0))
    let n := 32
    let other := 1
    if gt(n, returndatasize()) { other := returndatasize() }
    if gt(n, returndatasize()) { n := returndatasize() }
    mstore(0, n) mstore(32, other)
    return(0, 64)
}
