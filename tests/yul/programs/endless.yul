// Functions that never return: as an argument, through a cycle, and as one way into a join. The
// code stops at its end, and does not run on into a function.
// call: 0 -> revert 1
// storage:
// call: 1 -> 2
// call: 2 -> revert 3
// call: 3 -> 5
// call: 4 ->
// omits: 0xdead
{
    function fail(code) -> r { mstore(0, code) revert(0, 32) }
    function ping(n) -> a, b { if iszero(n) { mstore(0, 2) return(0, 32) } a, b := pong(sub(n, 1)) sstore(a, 0xdead) }
    function pong(n) -> a, b { a, b := ping(n) sstore(b, 0xdead) }
    function unused() { sstore(0, 0xdead) }
    let x := calldataload(0)
    let y := 5
    switch x
    case 0 { sstore(fail(0xdead), fail(1)) }
    case 1 { let a, b := ping(4) sstore(a, b) }
    case 2 { y := fail(3) }
    if lt(x, 4) { mstore(0, y) return(0, 32) }
}
