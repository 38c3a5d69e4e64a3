// Layers of helpers, one of them with two returns, leave no call behind.
// call: 3 9 -> 10 4
// call: 9 3 -> 10 10
// omits: swap1 jump\b
    first calldataload(0) calldataload(32) jump(larger)
first:
    0 mstore
    second calldataload(0) 0 jump(larger)
second:
    32 mstore
    return(0, 64)

larger:                             // return a b
    dup2 dup2 gt take_b jumpi
    pop from_a swap1 jump(successor)
from_a:
    swap1 jump
take_b:
    swap1 pop from_b swap1 jump(successor)
from_b:
    swap1 jump

successor:                          // return x
    1 add swap1 jump
