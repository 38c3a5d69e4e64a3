// A guess of 0 makes the next guess 0, so only the last of the divisors is tested.
// call: 100 16 -> 10
// call: 100 0 -> revert
// call: 0 1 -> revert
// call: 0 2 -> revert
// call: 0 4 -> 0
// omits: (iszero.*){2}
{
    function step(square, guess) -> better {
        if iszero(guess) { revert(0, 0) }
        better := shr(1, add(guess, div(square, guess)))
    }
    let square := calldataload(0)
    mstore(0, step(square, step(square, step(square, calldataload(32)))))
    return(0, 32)
}
