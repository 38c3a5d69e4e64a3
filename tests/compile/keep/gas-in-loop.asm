// Each trip measures work that does not change from trip to trip, and counts those that paid for it.
// call: 3 1 -1 -> 3 3
    0 0 0                               // sum, paid, trips
again:
    gas  add(exp(calldataload(32), calldataload(64)), sload(5))  gas
    swap1 swap2 sub 1700 lt             // sum, paid, trips, value, 1 if paid
    dup4 add swap3 pop
    dup4 add swap3 pop
    1 add
    dup1 calldataload(0) gt again jumpi
    pop 0 mstore 32 mstore
    return(0, 64)
