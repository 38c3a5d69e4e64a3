// Once i < n: i + 1 does not overflow or pass n, and n - i - 1 neither underflows nor reaches n.
// call: 2 7 -> 4
// call: -2 -1 -> 0
// call: 7 7 -> revert
// omits: invalid
    jumpi(inside, lt(calldataload(0), calldataload(32)))
    revert(0, 0)
inside:
    jumpi(never, gt(calldataload(0), add(calldataload(0), 1)))
    jumpi(never, gt(add(calldataload(0), 1), calldataload(32)))
    jumpi(never, gt(sub(calldataload(32), calldataload(0)), calldataload(32)))
    jumpi(never, iszero(sub(calldataload(32), calldataload(0))))
    sub(sub(calldataload(32), calldataload(0)), 1)
    calldataload(32) dup2 lt iszero never jumpi
    0 mstore
    return(0, 32)
never:
    invalid
