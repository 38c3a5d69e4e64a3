// A load from a huge address runs out of gas, so it may not move above the check that guards it.
// call: 2 0 -> 0
// call: 2 0xffffffffffff -> revert 7
    0 0                             // sum i
head:
    dup1 calldataload(32) add 1000 lt fail jumpi
    swap1 mload(calldataload(32)) add swap1
    1 add
    calldataload(0) dup2 lt head jumpi
    pop 0 mstore
    return(0, 32)
fail:
    mstore(0, 7)
    revert(0, 32)
