// (a && !b) || c, as the producer writes it: each operand is tested once, and no flag is joined.
// call: 1 0 0 -> 1
// call: 1 1 0 -> 2
// call: 0 0 0 -> 2
// call: 0 1 5 -> 1
// call: 7 7 7 -> 1
// omits: dup1|(jumpi.*){4}
    calldataload(0) iszero iszero dup1 iszero both jumpi
    pop iszero(add(calldataload(32), sload(5)))
both:
    dup1 either jumpi
    pop add(calldataload(64), sload(6))
either:
    yes jumpi
    log0(0, 0)
    mstore(0, 2)
    return(0, 32)
yes:
    mstore(0, 1)
    return(0, 32)
