// A block that a branch may skip lies between the branch and the join, so no path takes a JUMP.
// omits: jump( |$)
// call: 3 5 -> 165
// call: 0 5 -> 5
    calldataload(32)
    and(calldataload(0), 1) one jumpi
second:
    and(calldataload(0), 2) two jumpi
last:
    dup1 5 sstore dup1 6 sstore dup1 7 sstore
    0 mstore return(0, 32)
one:
    sstore(1, 1) 11 mul second jump
two:
    sstore(2, 1) 3 mul last jump
