// Each of many tests of single bits skips its arm without an ISZERO.
// call: 0 -> 1
// call: 5 -> 21
// call: -1 -> 1155
// call: -16 -> 1
// omits: iszero
{
    let bits := calldataload(0)
    mstore(0, 1)
    if and(bits, 1) { mstore(0, mul(mload(0), 3)) }
    if and(bits, 2) { mstore(0, mul(mload(0), 5)) }
    if and(bits, 4) { mstore(0, mul(mload(0), 7)) }
    if and(bits, 8) { mstore(0, mul(mload(0), 11)) }
    sstore(0, mload(0))
    sstore(1, caller())
    return(0, 32)
}
