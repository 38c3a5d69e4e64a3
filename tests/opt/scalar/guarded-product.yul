// The check of mulDiv with a constant factor needs no product of its own.
// call: 7 2 -> 3500
// call: 7 0 -> revert
// call: 0x4189374bc6a7ef9db22d0e5604189374bc6a7ef9db22d0e5604189374bc6a7 1000 -> 0x4189374bc6a7ef9db22d0e5604189374bc6a7ef9db22d0e5604189374bc6a7
// call: 0x4189374bc6a7ef9db22d0e5604189374bc6a7ef9db22d0e5604189374bc6a8 1000 -> revert
// omits: (mul.*){3}
{
    let x := calldataload(0)
    let divisor := calldataload(32)
    if iszero(mul(divisor, iszero(mul(1000, gt(x, div(not(0), 1000)))))) { revert(0, 0) }
    mstore(0, div(mul(x, 1000), divisor))
    return(0, 32)
}
