// Each function's first path leads into the other, before either is known to return.
// call: 10 -> 1
// call: 7 -> 0
    done calldataload(0) jump(even)
done:
    0 mstore
    return(0, 32)
even:                               // return n
    dup1 iszero even_zero jumpi
    even_back 1 dup3 sub jump(odd)
even_back:
    swap2 swap1 pop jump
even_zero:
    pop 1 swap1 jump
odd:
    dup1 iszero odd_zero jumpi
    odd_back 1 dup3 sub jump(even)
odd_back:
    swap2 swap1 pop jump
odd_zero:
    swap1 jump
