// Two functions differ only in the function that they call.
// call: 5 -> 6 15
    first calldataload(0) jump(one) first: 0 mstore
    second calldataload(0) jump(two) second: 32 mstore
    return(0, 64)
one:
    one_back swap1 jump(next) one_back: swap1 jump
two:
    two_back swap1 jump(triple) two_back: swap1 jump
next:
    1 add swap1 jump
triple:
    3 mul swap1 jump
