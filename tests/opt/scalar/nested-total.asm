// Each loop is bounded by itself, and a count through two of them still cannot overflow.
// call: 3 4 -> 12
// omits: invalid
    0 0                                 // count i
outer:
    calldataload(0) dup2 lt iszero done jumpi
    swap1 0                             // i count k
inner:
    calldataload(32) dup2 lt iszero next jumpi
    swap1 1 add dup1 iszero overflow jumpi
    swap1 1 add jump(inner)
next:
    pop swap1 1 add jump(outer)
done:
    pop 0 mstore
    return(0, 32)
overflow:
    invalid
