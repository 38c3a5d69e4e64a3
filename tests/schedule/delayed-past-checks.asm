// Values that are made before a check and used after it, on the path that fails, and after a loop.
// call: 5 2 -> 37 7 160
// call: 5 0 -> revert 7
    add(calldataload(0), 32)
    add(calldataload(0), 2)
    shl(5, calldataload(0))
    calldataload(32)
    dup1 again jumpi
    dup3 0 mstore revert(0, 32)
again:
    1 swap1 sub
    dup1 again jumpi
    pop 64 mstore 32 mstore 0 mstore
    return(0, 96)
