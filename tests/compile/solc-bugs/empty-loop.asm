// DynamicAllocationInfiniteLoop: a loop that tests first may run no times, rotated or not, and what
// is hoisted from it must be harmless then.
// call: 0 -1 -> 0
// call: 2 0x80 -> 2
    0 0
head:
    calldataload(0) dup2 lt iszero end jumpi
    swap1 mload(calldataload(32)) add 1 add swap1
    1 add jump(head)
end:
    pop 0 mstore return(0, 32)
