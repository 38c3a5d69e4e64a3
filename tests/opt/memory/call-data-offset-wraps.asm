// Loads from an offset that wraps around to the start of the call data are no one copy.
// call: -32 7 -> 0 -32 7
// call: 0 7 -> 0 7 0
    mstore(0x40, memoryguard(0x80))
    mload(0x40)
    calldataload(calldataload(0)) dup2 mstore
    calldataload(add(calldataload(0), 0x20)) dup2 0x20 add mstore
    calldataload(add(calldataload(0), 0x40)) dup2 0x40 add mstore
    0x60 dup2 log0
    0x60 swap1 return
