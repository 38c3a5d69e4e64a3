// Via-IR's form of do-while: the body runs once before the test, and no flag is left.
// call: 0 -> 1 0
// call: 1 -> 1 0
// call: 4 -> 4 6
// omits: (jumpi.*){2}
{
    let limit := calldataload(0)
    let i := 0
    let sum := 0
    for { let first := 1 } 1 { first := 0 } {
        if iszero(first) {
            if iszero(lt(i, limit)) { break }
        }
        sum := add(sum, i)
        i := add(i, 1)
    }
    mstore(0, i) mstore(32, sum)
    return(0, 64)
}
