// A thousand trips stay a loop.
// call: 2 -> 1001000
// omits: sstore.*sstore.*sstore
    0 0                             // sum i
head:
    1 add
    dup1 calldataload(0) mul dup3 add swap2 pop
    dup2 0 sstore
    1000 dup2 lt head jumpi
    pop 0 mstore
    return(0, 32)
