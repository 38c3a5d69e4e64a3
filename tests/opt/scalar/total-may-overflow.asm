// A total of whole words keeps its check.
// call: 1 2 -> 3
// call: -1 2 -> revert
    0 0                                 // total offset
loop:
    dup1 calldataload dup3 add
    dup1 dup4 gt overflow jumpi
    swap2 pop
    32 add
    calldatasize dup2 lt loop jumpi
    pop 0 mstore
    return(0, 32)
overflow:
    revert(0, 0)
