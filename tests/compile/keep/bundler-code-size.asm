// ISZERO stays after EXTCODESIZE where a branch could do without it, where it is doubled, and in a
// loop. After a DUP it is no pair, and the size itself is still there to be used.
// call: 2 -> 1 2 0
    iszero(extcodesize(address)) dup1 iszero present jumpi
    revert(0, 0)
present:
    pop
    jumpi(absent, iszero(extcodesize(address)))
    mstore(0, iszero(iszero(extcodesize(address))))
    0 0
again:
    swap1 iszero(extcodesize(caller)) add swap1
    1 add dup1 calldataload(0) gt again jumpi
    pop 32 mstore
    extcodesize(caller) dup1 iszero mul 64 mstore
    return(0, 96)
absent:
    revert(0, 0)
