// An equal power from before a reading of the gas does not stand in for one after it.
// call: -1 -> 1 0
    exp(3, calldataload(0))
    gas
    exp(3, calldataload(0))
    gas                                 // first before second after
    swap1 swap2 sub 1000 lt 0 mstore
    sub 32 mstore
    return(0, 64)
