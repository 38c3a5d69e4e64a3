// Mutual tail calls use no stack, so they must not become recursion.
// call: 3001 -> 0
    done calldataload(0) jump(even)
done:
    0 mstore
    return(0, 32)
even:
    dup1 even_step jumpi
    pop 1 swap1 jump
even_step:
    1 swap1 sub jump(odd)
odd:
    dup1 odd_step jumpi
    swap1 jump
odd_step:
    1 swap1 sub jump(even)
