// A recursive function, and a call that fails.
// call: 5 -> 120
// storage: 0=120
// call: 0 -> 1
// call: 58 -> revert hex"ff"
    jumpi(too_large, gt(calldataload(0), 57))
    done calldataload(0) jump(factorial)
done:
    dup1 0 sstore
    0 mstore
    return(0, 32)
too_large:
    mstore8(0, 0xff)
    revert(0, 1)

factorial:                          // return n
    dup1 step jumpi
    pop 1 swap1 jump
step:
    multiply 1 dup3 sub jump(factorial)
multiply:
    mul swap1 jump
