// A recursive function with a constant argument, one that it only passes on, and an unused result.
// call: 0 -> 0
// call: 4 -> 28
// omits: caller|origin
    done calldataload(0) 7 caller jump(times)
done:
    pop 0 mstore
    return(0, 32)

times:                              // return n step unused -> sum origin
    dup3 deeper jumpi
    pop pop origin swap1 swap2 jump
deeper:
    back 1 dup5 sub dup4 dup4 jump(times)
back:                               // return n step unused sum origin
    pop dup3 add swap3 pop pop pop
    origin swap1 swap2 jump
