{
    // Every statement.
    let x, y
    for { let i := 0 } lt(i, 10) { i := add(i, 1) } {
        switch calldataload(i)
        case "a" { continue }
        case 0x01 { break }
        default { x, y := verbatim_1i_2o(hex"80", 'b') }
    }
    /* A call before its function. */
    if g() { { tstore(x, y) } }
    function g() -> r.s { r.s := false }
}
