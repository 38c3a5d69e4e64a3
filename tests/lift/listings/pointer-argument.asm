// `apply` jumps to its argument, and `choose` returns a pointer to the function that follows it.
// call: 5 -> 25
    chosen jump(choose)
chosen:
    done swap1 calldataload(0) jump(apply)
done:
    0 mstore
    return(0, 32)
apply:                              // return f x
    applied dup2 dup4 jump
applied:
    swap3 swap2 pop pop jump
choose:
    square swap1 jump
square:
    dup1 mul swap1 jump
