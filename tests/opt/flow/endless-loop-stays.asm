// A loop that does nothing, in a function whose result is unused, must still end before the call does.
// call: 6 -> 1
// call: 7 -> out of gas
    back calldataload(0) jump(spin)
back:
    pop mstore(0, 1)
    return(0, 32)
spin:
    dup1 iszero spun jumpi
    2 swap1 sub jump(spin)
spun:
    swap1 jump
