// YulOptimizerRedundantAssignmentBreakContinue: an assignment that the rest of the body would
// overwrite is live through a break or a continue.
// call: 0 -> 30
// call: 1 -> 10
// call: 2 -> 20
    0 0
head:
    dup1 3 eq end jumpi
    10 swap2 pop
    jumpi(end, eq(calldataload(0), 1))
    20 swap2 pop
    jumpi(next, eq(calldataload(0), 2))
    30 swap2 pop
next:
    1 add jump(head)
end:
    pop 0 mstore return(0, 32)
