// One swap puts the next source in its place, and brings the old one up for its last use.
// call: 96 5 6 7 -> 5 6 7
// call: 32 9 -> 9
// omits: swap.*swap
    calldataload(0) 32 0
again:
    dup2 calldataload dup2 mstore
    swap1 32 add swap1
    32 add
    dup3 dup2 lt again jumpi
    0 return
