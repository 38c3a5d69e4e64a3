// A recursive function gets a copy for each value of its flag, in which the test of the flag is gone.
// call: 0 -> 1 1
// call: 4 -> 11 24
// omits: 0xbeef
    summed calldataload(0) 0xbeef jump(fold)
summed:
    0 mstore
    multiplied calldataload(0) 0xf00d jump(fold)
multiplied:
    32 mstore
    return(0, 64)

fold:                               // return n flag
    dup2 deeper jumpi
    pop pop 1 swap1 jump
deeper:
    back 1 dup4 sub dup3 jump(fold)
back:                               // return n flag rest
    swap1 0xbeef eq adding jumpi
    mul swap1 jump
adding:
    add swap1 jump
