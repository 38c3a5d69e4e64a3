// A load that moves to an edge keeps no term of its address across recursion, which goes as deep as via-IR's.
// solc: optimised
// call: 480 5 9
{
    mstore(0, f(calldataload(0), calldataload(32), calldataload(64)))
    return(0, 32)
    function f(n, x, y) -> r {
        if iszero(n) { leave }
        let t := add(x, y)
        let c := f(sub(n, 1), n, x)
        if and(c, 1) { sstore(add(t, 1), c) }
        r := add(sload(add(t, 1)), 1)
    }
}
