// A loop that carries no value must still end each turn at the height at which it began.
// call: 0 -> 2
{
    let x
    for { } 1 { } { x := add(sload(0), 1) sstore(0, x) if gt(x, 1100) { break } }
    let y := 1
    for { } sload(y) { } { y := add(y, x) }
    mstore(0, sub(x, 1099))
    return(0, 32)
}
