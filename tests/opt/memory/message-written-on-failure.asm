// The message of a require is there when it fails, and moves the free pointer when it does not.
// call: 1 -> 0x40
// call: 0 -> revert 2 0x6e6f
    mstore(0x40, memoryguard(0x80))
    mstore(0x40, add(mload(0x40), and(calldataload(0), 0xe0)))
    mload(0x40)
    dup1 0x40 add 0x40 mstore
    2 dup2 mstore
    0x6e6f dup2 0x20 add mstore
    jumpi(passed, calldataload(0))
    0x40 swap1 revert
passed:
    mload(0x40) sub 0 mstore
    return(0, 32)
