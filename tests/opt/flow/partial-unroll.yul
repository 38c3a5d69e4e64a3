// A loop from any start to any limit: too short for the copies, with each remainder, left early, and
// at the top of the words. Two of its values swap on each trip.
// call: 0 0 99 -> 0 1 2
// call: 0 3 99 -> 3 2 1
// call: 0 9 99 -> 9 2 1
// call: 0 10 99 -> 12 1 2
// call: 0 13 99 -> 15 2 1
// call: 1 24 99 -> 25 1 2
// call: 2 33 99 -> 35 2 1
// call: 50 20 99 -> 50 1 2
// call: 0 90 21 -> 21 2 1
// call: -31 -1 99 -> -1 1 2
// call: -4 -1 2 -> -1 2 1
// call: -2 -1 4 -> 4 1 2
// emits: (calldataload.*){7}
{
    let a := 1
    let b := 2
    let i := calldataload(0)
    let limit := calldataload(32)
    let last := calldataload(64)
    for {} lt(i, limit) { i := add(i, 3) } {
        if eq(i, last) { break }
        mstore(96, xor(mload(96), calldataload(i)))
        let t := a
        a := b
        b := t
    }
    sstore(0, mload(96))
    mstore(0, i) mstore(32, a) mstore(64, b)
    return(0, 96)
}
