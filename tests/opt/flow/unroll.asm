// Three trips with a way out in each: the counter folds, and the two values that swap stay apart.
// call: 1 2 99 -> 2 1 3
// call: 1 2 1 -> 2 1 1
// call: 1 2 0 -> 1 2 0
// omits: \blt\b|\bgt\b
    calldataload(0) calldataload(32) 0      // a b i
head:
    3 dup2 lt iszero done jumpi
    dup1 calldataload(64) eq done jumpi
    swap2 swap1 swap2 1 add
    swap2 swap1 swap2 swap2 swap1 swap2
    jump(head)
done:
    64 mstore 32 mstore 0 mstore
    return(0, 96)
