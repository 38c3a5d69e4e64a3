// MemoryArrayCreationOverflow and NestedCalldataArrayAbiReencodingSizeValidation: the checks on a
// length from call data stay.
// call: 2 -> 0x60
// call: 0x0800000000000000000000000000000000000000000000000000000000000000 -> revert
// call: 0xffffffffffffffff -> revert
// call: 3 -> 0x80
    mstore(0x40, memoryguard(0x80))
    calldataload(0)
    dup1 0xffffffffffffffff lt fail jumpi
    32 mul 32 add
    mload(0x40) dup1 swap2 add
    dup2 dup2 lt  dup2 0xffffffffffffffff lt  or fail jumpi
    dup1 0x40 mstore
    sub 0 mstore return(0, 32)
fail:
    revert(0, 0)
