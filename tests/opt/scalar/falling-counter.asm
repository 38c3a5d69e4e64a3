// A counter that falls from n to 1 indexes below n.
// call: 3
// storage: 0=3 1=3 2=3
// omits: invalid
    calldataload(0)
loop:
    dup1 iszero done jumpi
    1 swap1 sub
    calldataload(0) dup2 lt iszero never jumpi
    calldataload(0) dup2 sstore
    jump(loop)
done:
    stop
never:
    invalid
