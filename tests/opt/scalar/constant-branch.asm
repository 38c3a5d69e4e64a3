// A branch on a constant goes, with the phi that then has one value.
// call: 9 -> 9
// omits: sstore|jumpi
    calldataload(0)
    jumpi(join, iszero(sub(calldatasize, calldatasize)))
    pop 1 sstore(0, 1)
join:
    0 mstore
    return(0, 32)
