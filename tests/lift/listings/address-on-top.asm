// The return address may lie above the arguments.
// call: 9 4 -> 5 1
    calldataload(32) calldataload(0) first jump(difference)
first:
    dup1 0 mstore
    4 swap1 second jump(difference)
second:
    32 mstore
    return(0, 64)
difference:                         // b a return
    swap2 swap1 sub swap1 jump
