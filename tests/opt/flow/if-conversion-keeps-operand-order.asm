// An amount of 0 changes nothing in x - a and x << a, but it does in a - x and a << x.
// call: 0 3 10 -> 3 3
// call: 1 3 10 -> 7 80
    calldataload(64) calldataload(32)   // a, x
    jumpi(subtracted, lt(sload(0), iszero(calldataload(0)))) dup2 sub
subtracted:
    0 mstore
    calldataload(32)
    jumpi(shifted, lt(sload(1), iszero(calldataload(0)))) dup2 swap1 shl
shifted:
    32 mstore
    return(0, 64)
