// A function that never returns, and a revert that is reached at two heights.
// call: 0 0 -> revert
// call: 1 0 -> revert
// call: 1 5 -> revert 5
    jumpi(fail, iszero(calldataload(0)))
    calldataload(32)
    dup1 iszero fail jumpi
    after dup2 jump(raise)
after:
    stop
raise:
    0 mstore
    revert(0, 32)
fail:
    revert(0, 0)
