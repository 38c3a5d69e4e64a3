// A loop that only adds an invariant becomes a product, which wraps as the sum does. One that starts
// at or past its bound makes no trip, and a long one still runs.
// call: 0 5 7 -> 5 106
// call: 2 5 -1 -> 5 -8
// call: 5 5 7 -> 5 1
// call: 9 5 7 -> 9 1
// call: 0 255 1 -> 255 766
// call: 0 300 1 -> 300 901
// call: -2 -1 4 -> -1 13
// call: 0 0x100000 1 -> out of gas
// emits: 0x08 shr|0xff lt
    1 calldataload(0)
again:
    jumpi(done, iszero(lt(dup2, calldataload(32))))
    swap1 mul(calldataload(64), 3) add swap1
    1 add
    jump(again)
done:
    0 mstore 32 mstore
    return(0, 64)
