// A counter and a total of bytes cannot overflow before the gas runs out.
// call: hex"010203" -> 6
// omits: invalid
    0 0                                 // total i
loop:
    dup1 calldataload 0 byte
    dup1 iszero done jumpi
    dup3 add                            // total i sum
    dup1 dup4 gt overflow jumpi
    swap2 pop
    dup1 1 add
    dup1 swap2 gt overflow jumpi
    jump(loop)
done:
    pop pop 0 mstore
    return(0, 32)
overflow:
    invalid
