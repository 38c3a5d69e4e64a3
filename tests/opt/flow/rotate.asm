// A loop whose test follows a check runs without a plain jump, and not at all if the test fails first.
// call: 1 -> 0
// call: 5 -> 6
// call: 0 -> revert
// omits: sstore.*sload|sstore[^:]*jump\b
    0 0                             // sum i
head:
    sload(0) calldataload(0) add dup1 iszero fail jumpi
    1 swap1 sub dup2 lt iszero done jumpi
    swap1 dup2 add swap1 1 add
    dup1 1 sstore
    jump(head)
done:
    pop 0 mstore
    return(0, 32)
fail:
    revert(0, 0)
