// The counter is two words short of its bound, but steps over it and round to 24, so the loop goes on.
// call: 64 128 -> 64 128
// call: 128 64 -> 0 0
// call: -40 -1 -> out of gas
// emits: calldatacopy
    calldataload(32) 0 calldataload(0)  // bound address counter
head:
    dup3 dup2 lt iszero done jumpi
    dup2 calldataload dup3 mstore
    swap1 32 add swap1 32 add jump(head)
done:
    return(0, 64)
