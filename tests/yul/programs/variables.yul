// Declarations give 0 each time, assignments of several values happen at once, a parameter is a
// copy, and disjoint scopes may share a name.
// call: 3 10 -> 10 3 3 3 0 7 14
{
    function swap(a, b) -> c, d { c := b d := a }
    function spoil(a) -> unset { a := 99 }
    function double(a) -> r { a := add(a, a) r := a }
    let x := calldataload(0)
    let y := calldataload(32)
    let old := x
    x, y := swap(x, y)
    let sum
    for { let i } lt(i, 3) { i := add(i, 1) } {
        let fresh, other
        fresh := add(fresh, 1)
        sum := add(sum, add(fresh, other))
    }
    mstore(128, spoil(old))
    { let t := 7 mstore(160, t) }
    { let t := double(7) mstore(192, t) }
    mstore(0, x) mstore(32, y) mstore(64, old) mstore(96, sum)
    return(0, 224)
}
