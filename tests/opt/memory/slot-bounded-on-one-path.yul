// An index is small on one path only, so past the join its slot may be any.
// call: 3 -> 1
// call: 15 -> 9
{
    let index := calldataload(0)
    switch lt(index, 10)
    case 0 { sstore(add(index, 5), 1) log0(0, 0) }
    default { sstore(add(index, 5), 1) }
    sstore(20, 9)
    mstore(0, sload(add(index, 5)))
    return(0, 32)
}
