// The free pointer is borrowed, then overwritten and restored. The borrower must have seen it set.
// call: 1 1 0 -> 0
    mstore(0x40, memoryguard(0x80))
    mload(0x40)
    jumpi(borrow, calldataload(0))
    stop
borrow:
    sstore(calldataload(32), 0x60)
    sub(sload(1), 0x20)
    dup1 mload
    mstore(0x40, caller)
    log0(0x40, 0x20)
    dup3 0x40 mstore
    swap1 mstore
    jumpi(measure, iszero(calldataload(64)))
    mstore(0x40, add(mload(0x40), calldatasize))
    log0(0, 0)
measure:
    mload(0x40) sub 0 mstore
    return(0, 32)
