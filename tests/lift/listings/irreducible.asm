// A loop with two ways in, closed by a JUMPI to a label on the stack.
// call: 0 -> 15
// call: 1 -> 13
    left 0
    jumpi(right, calldataload(0))
left:
    2 add
right:
    1 add
    dup1 13 gt dup3 jumpi
    0 mstore
    return(0, 32)
