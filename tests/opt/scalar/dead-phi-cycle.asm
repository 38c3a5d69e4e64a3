// A product that only feeds itself goes, though a loop carries it.
// call: 3 -> 3
// omits: mul
    7 0
loop:
    swap1 dup1 mul swap1
    1 add
    dup1 dup1 sstore
    calldataload(0) dup2 lt loop jumpi
    0 mstore
    return(0, 32)
