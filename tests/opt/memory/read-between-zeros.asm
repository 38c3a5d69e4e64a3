// A word that is read before it is cleared is not cleared early.
// call: 0x100 0x140 -> 9
    unsafeasm
    mstore(0x140, 9)
    calldataload(0)
    0 dup2 mstore
    0 dup2 0x20 add mstore
    mload(calldataload(32)) swap1
    0 dup2 0x40 add mstore
    0 dup2 0x60 add mstore
    0x80 swap1 log0
    0 mstore
    return(0, 32)
