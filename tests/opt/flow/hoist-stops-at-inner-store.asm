// The outer loop's load looks invariant until the inner loop's store is counted.
// call: 3 2 -> 9
// storage: 0=9
    0 calldataload(0)                   // sum, trips
outer:
    swap1 sload(0) add swap1
    calldataload(32)
inner:
    dup1 sload(0) add 0 sstore
    1 swap1 sub dup1 inner jumpi pop
    1 swap1 sub dup1 outer jumpi pop
    0 mstore return(0, 32)
