// A chain that mixes ranges with a repeated number, and whose arms join with different values.
// flags: --runs=100000
// call: 0 -> 10
// call: 1 -> 11
// call: 2 -> 99
// call: 3 -> 13
// call: 5 -> 15
// call: 8 -> 18
// call: 13 -> 23
// call: 21 -> 31
// call: 34 -> 44
// call: 35 -> 99
// call: 100 -> 200
// call: 0x10000000000000003 -> 200
    calldataload(0)
    200 dup2 99 lt done jumpi pop
    10 dup2 iszero done jumpi pop
    11 dup2 1 eq done jumpi pop
    13 dup2 3 eq done jumpi pop
    15 dup2 5 eq done jumpi pop
    77 dup2 3 eq done jumpi pop
    18 dup2 8 eq done jumpi pop
    23 dup2 13 eq done jumpi pop
    31 dup2 21 eq done jumpi pop
    44 dup2 34 eq done jumpi pop
    99
done:
    dup1 0 sstore
    0 mstore
    return(0, 32)
