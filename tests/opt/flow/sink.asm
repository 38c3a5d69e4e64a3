// The power is needed on one side only.
// call: 0 3 0 -> 0
// call: 0 3 1 -> 27
// omits: exp.*jumpi
    exp(calldataload(32), calldataload(32))
    jumpi(wanted, calldataload(64))
    return(0, 32)
wanted:
    0 mstore
    return(0, 32)
