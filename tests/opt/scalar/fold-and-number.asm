// Constants fold, offsets add up, and equal operations are done once.
// call: 5 7 -> 2500
// omits: exp|sub
    mul(add(calldataload(0), calldataload(32)), 1)
    add(sub(exp(2, 5), 2), 8) add
    add(add(calldataload(32), 40), sub(calldataload(0), 2))
    mul 0 mstore
    return(0, 32)
