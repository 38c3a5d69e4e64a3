// The threaded block defines a value that is used in later trips and after the loop.
// call: 0 -> 0
// call: 1 -> 101
// call: 2 -> 203
// call: 5 -> 710
// omits: 0x77
    0 0                             // sum i
head:
    dup1 calldataload(0) eq done jumpi
    dup1 1 and odd jumpi
    dup1 0 sstore 0x77 jump(join)
odd:
    dup1 1 sstore 0x55
join:                               // sum i flag
    swap2 1 add swap2
    0x77 eq even jumpi
    swap1 dup1 add 1 swap1 sub swap1 jump(next)
even:
    swap1 100 add swap1
next:
    1 add jump(head)
done:
    pop 0 mstore
    return(0, 32)
