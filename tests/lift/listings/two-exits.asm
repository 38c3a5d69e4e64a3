// A routine that leaves by either of two labels is no function, so it is copied.
// call: 0 -> 11
// call: 1 -> 22
    zero other calldataload(0) jump(test)
zero:
    11 jump(done)
other:
    22
done:
    0 mstore
    return(0, 32)
test:
    second jumpi
    pop jump
second:
    swap1 pop jump
