// The copy of a function for one value of its flag calls itself with another.
// call: 4 -> 10 24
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
    back 1 dup4 sub sload(0) jump(fold)
back:                               // return n flag rest
    swap1 0xbeef eq adding jumpi
    mul swap1 jump
adding:
    add swap1 jump
