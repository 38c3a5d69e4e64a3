// A pointer past the end of an object reaches it again, by a difference or by a negative index.
// call: 0x60 -0x60 -> 7 8
    mstore(0x40, memoryguard(0x80))
    mload(0x40)
    dup1 0x40 add 0x40 mstore
    7 dup2 mstore
    0x60 add calldataload(0) swap1 sub mload 0 mstore
    mload(0x40)
    dup1 0x40 add 0x40 mstore
    8 dup2 mstore
    0x60 add calldataload(32) add mload 32 mstore
    return(0, 64)
