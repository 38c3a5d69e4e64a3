// The legacy pipeline's form, which makes a trip even where the end wraps round.
// call: 32 1 2 -> 12
// call: 64 1 2 -> 20
// call: -64 1 -> 0
// emits: (calldataload.*){3}
{
    let at := calldataload(0)
    let end := add(at, 64)
    let sum := 0
    for {} 1 {} {
        sum := add(mul(sum, 10), calldataload(at))
        at := add(at, 32)
        if iszero(gt(end, at)) { break }
    }
    mstore(0, sum)
    return(0, 32)
}
