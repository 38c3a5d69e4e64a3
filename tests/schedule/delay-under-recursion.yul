// via-IR keeps two words across each call, and so reaches a depth of 480.
// solc: optimised
// call: 480 5 9
{
    mstore(0, f(calldataload(0), calldataload(32), calldataload(64)))
    return(0, 32)
    function f(n, a, b) -> r {
        if iszero(n) { r := 1 leave }
        if gt(n, 1000) { r := mul(a, b) leave }
        if lt(n, 600) {
            let v := xor(a, b)
            r := add(f(sub(n, 1), n, 3), v)
            leave
        }
        let w := or(a, b)
        r := sub(f(sub(n, 2), n, 4), w)
    }
}
