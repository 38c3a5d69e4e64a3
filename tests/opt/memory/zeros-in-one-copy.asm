// Adjacent zeros are one copy, under the word that is not zero.
// call: 0x100 -> 0 0 0x60 0 0 -1
// emits: calldatacopy
    unsafeasm
    mstore(0x140, not(0))
    mstore(0x180, not(0))
    mstore(0x1a0, not(0))
    calldataload(0)
    0 dup2 mstore
    0 dup2 0x20 add mstore
    0x60 dup2 0x40 add mstore
    0 dup2 0x60 add mstore
    0 dup2 0x80 add mstore
    0xc0 swap1 return
