// Checks that fail alike share a branch, and the last one covers the one before it.
// call: 32 0 -> 64
// call: 33 0 -> revert
// call: 32 1 -> revert
// call: -32 0 -> revert
// call: 32 -1 -> revert
// omits: jumpi.*jumpi|0x1f
    jumpi(fail, gt(calldataload(0), 0xffffffffffffffff))
    jumpi(fail, iszero(slt(add(calldataload(0), 31), calldatasize)))
    calldataload(calldataload(0))
    dup1 0xffffffffffffffff lt fail jumpi
    add(calldataload(0), 32) add
    calldatasize dup2 gt fail jumpi
    0 mstore
    return(0, 32)
fail:
    revert(0, 0)
