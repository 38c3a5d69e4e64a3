// A routine that leaves one word or two, with a flag that says which.
// call: 0 -> 0
// call: 3 -> 30
    back calldataload(0) jump(maybe)
back:
    present jumpi
    0
present:
    0 mstore
    return(0, 32)
maybe:
    dup1 some jumpi
    swap1 jump
some:
    10 mul 1 swap1 swap2 jump
