// Running off the end stops.
// call: 8 ->
// storage: 1=8
    sstore(1, calldataload(0))
