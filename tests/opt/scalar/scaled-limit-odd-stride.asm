// The product of this limit and 3 wraps to 1, which the addresses reach only after as many trips.
// call: 4 -> 18
// call: 0xaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab -> out of gas
// call: -1 -> out of gas
// omits: \blt\b|\bgt\b
    calldataload(0) 0 0                 // limit total i
loop:
    dup3 dup2 lt iszero done jumpi
    swap1 dup2 3 mul add swap1
    1 add jump(loop)
done:
    pop 0 mstore
    return(0, 32)
