// A call has two results.
// call: 7 -> 8 21
    back calldataload(0) jump(both) back:
    32 mstore 0 mstore
    return(0, 64)
both:
    dup1 1 add swap1 3 mul swap1 swap2 jump
