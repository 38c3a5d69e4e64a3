// `continue` runs the last block, `break` leaves only its own loop, a loop may stand in the head of
// another, and `leave` may stand anywhere in one.
// call: 5 -> 8 15 6 5 1 2 0
// call: 0 -> 0 0 0 0 1 2 0
{
    function odd_skipped(n) -> sum {
        for { let i := 0 } lt(i, n) { i := add(i, 1) } { if eq(i, 2) { continue } sum := add(sum, i) }
    }
    function triangle(n) -> sum {
        for { let i := 0 } 1 { i := add(i, 1) } {
            if eq(i, n) { break }
            for { let k := 0 } 1 { k := add(k, 1) } { sum := add(sum, 1) if eq(k, i) { break } }
            if lt(i, 2) { continue }
        }
    }
    function in_head(n) -> i {
        for { for {} 1 {} { break } } lt(i, n) { for {} 1 {} { i := add(i, 1) if iszero(mod(i, 3)) { break } } } { continue }
    }
    function in_body(n) -> i { for {} 1 { i := add(i, 1) } { if eq(i, n) { leave } } }
    function in_first() -> r { for { r := 1 leave } 1 {} { r := 9 } }
    function in_last() -> r { for {} 1 { r := 2 leave } {} }
    function never() -> r { for {} 0 { r := 8 } { r := 9 } }
    let n := calldataload(0)
    mstore(0, odd_skipped(n)) mstore(32, triangle(n)) mstore(64, in_head(n)) mstore(96, in_body(n))
    mstore(128, in_first()) mstore(160, in_last()) mstore(192, never())
    return(0, 224)
}
