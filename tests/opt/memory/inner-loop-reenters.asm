// Only the inner loop changes the slot, by calling the contract again. The outer loop must read it
// afresh on each trip.
// call: 3 2 -> 21
// storage: 0=11
    jumpi(bump, iszero(calldatasize))
    sstore(0, 5)
    0 calldataload(0)                   // sum, trips
outer:
    swap1 sload(0) add swap1
    calldataload(32)
inner:
    pop(call(gas, address, 0, 0, 0, 0, 0))
    1 swap1 sub dup1 inner jumpi pop
    1 swap1 sub dup1 outer jumpi pop
    0 mstore return(0, 32)
bump:
    sstore(0, add(sload(0), 1)) stop
