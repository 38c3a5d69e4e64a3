// While the free pointer is borrowed as the word before the empty object, it also serves as scratch
// space. What is put back last must be the pointer as it was moved.
// call: 1 0 -> 0x20
    mstore(0x40, memoryguard(0x80))
    sstore(calldataload(0), 0x60)
    mload(0x40)
    dup1 0x20 add 0x40 mstore
    sub(sload(1), 0x20)
    dup1 mload
    mload(0x40)
    mstore(0x40, caller)
    log0(0x40, 0x20)
    0x40 mstore
    swap1 mstore
    jumpi(measure, iszero(calldataload(32)))
    mstore(0x40, add(mload(0x40), calldatasize))
    log0(0, 0)
measure:
    mload(0x40) sub 0 mstore
    return(0, 32)
