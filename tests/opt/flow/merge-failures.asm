// Equal failures become one, so their checks can share a branch; the one that differs stays.
// call: 0 0 0 -> 0
// call: 1 0 0 -> revert 5
// call: 0 1 0 -> revert 5
// call: 0 0 1 -> revert 6
// omits: (jumpi.*){3}
    jumpi(first, calldataload(0))
    jumpi(second, calldataload(32))
    jumpi(third, calldataload(64))
    return(0, 32)
first:
    mstore(0, 5)
    revert(0, 32)
second:
    mstore(0, 5)
    revert(0, 32)
third:
    mstore(0, 6)
    revert(0, 32)
