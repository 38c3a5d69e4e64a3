// The first objects need no clearing, and their addresses are constants.
// call: 4 -> 0 4 0
// omits: calldatacopy|mload
    mstore(0x40, memoryguard(0x80))
    mload(0x40)
    dup1 0x60 add 0x40 mstore
    0x60 calldatasize dup3 calldatacopy
    calldataload(0) dup2 0x20 add mstore
    0x60 swap1 return
