// A word that ends in a label keeps what lies above the label.
// call: -> 7
    tstore(calldatasize, or(0x700000000, last))
    mstore(0, shr(32, tload(0)))
    tstore(0, 0)
last:
    return(0, 32)
