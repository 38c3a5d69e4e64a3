// Two allocations in a row are adjacent, so a read from the first may run on into the second.
// call: 7 8 -> 7 8
    mstore(0x40, memoryguard(0x80))
    mload(0x40)
    dup1 0x20 add 0x40 mstore
    calldataload(0) dup2 mstore
    mload(0x40)
    dup1 0x20 add 0x40 mstore
    calldataload(32) swap1 mstore
    calldatasize swap1 return
