// The input holds three words across each call, and so reaches a depth of 335. Hoisting, inlining
// and value numbering must not make it more.
// call: 335 7 -> 1182550
    mstore(0x40, memoryguard(0x80))
    done calldataload(32) calldataload(0) jump(descend)
done:
    0 mstore return(0, 32)

descend:                            // return label, x, n
    dup1 step jumpi
    swap2 swap1 pop jump
step:
    dup1 3 mul  dup3 5 xor add  dup2 dup4 mul add  dup2 11 mul add  0 sstore
    back dup3 1 dup4 sub  jump(descend)
back:
    dup2 3 mul add  dup3 5 xor add  dup2 dup4 mul add  dup2 11 mul add
    swap3 swap2 pop pop jump
