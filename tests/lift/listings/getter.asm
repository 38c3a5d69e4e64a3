// A getter returns with DUP and JUMP, and leaves its return label under the result.
// call: 3 -> 14
    sstore(3, 7)
    first calldataload(0) jump(getter)
first:
    second calldataload(0) jump(getter)
second:
    dup3 add 0 mstore
    return(0, 32)
getter:
    sload dup2 jump
