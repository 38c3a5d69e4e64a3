// The opcodes that bundlers want together stay so, wherever solc's optimiser brings them together.
// solc: optimised
// call: 4 -> 0 1 1 0 0 0 1 1
// call: 0x1212121212121212121212121212120000000012 -> 0 1 1 0 0 0 1 1
// omits: \bgas (?!(static)?call)
// omits: extcodesize (?!iszero)
{
    let a := calldataload(0)
    if extcodesize(a) { mstore(0, 1) }
    let size := extcodesize(add(a, 1))
    let copy := size
    mstore(32, iszero(copy))
    mstore(64, eq(0, extcodesize(add(a, 2))))
    mstore(96, gt(extcodesize(add(a, 3)), 0))
    switch extcodesize(add(a, 4)) case 0 {} default { mstore(128, 1) }
    for {} extcodesize(add(a, 5)) {} { mstore(160, 1) break }
    mstore(192, call(gas(), a, 0, 0, 0, 0, 0))
    let all := gas()
    mstore(224, staticcall(all, a, 0, 0, 0, 0))
    return(0, 256)
}
