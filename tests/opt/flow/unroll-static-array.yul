// Three words from any address. An end that wraps round leaves no trip.
// call: 32 1 2 3 -> 123
// call: 64 1 2 3 -> 230
// call: -97 -> 0
// call: -96 1 -> 0
// call: -32 1 -> 0
// omits: (jumpi.*){2}
{
    let start := calldataload(0)
    let end := add(start, 96)
    let sum := 0
    for { let at := start } lt(at, end) { at := add(at, 32) } {
        sum := add(mul(sum, 10), calldataload(at))
    }
    mstore(0, sum)
    return(0, 32)
}
