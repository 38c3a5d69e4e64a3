// The word before the empty object is the free pointer. It must be set before it is borrowed.
// call: 1 1 0 -> 5
    mstore(0x40, memoryguard(0x80))
    sstore(calldataload(32), 0x60)
    sub(sload(1), 0x20)
    dup1 mload
    7 dup3 mstore
    dup2 0x20 swap1 log0
    jumpi(restore, calldataload(0))
    stop
restore:
    swap1 mstore
    jumpi(use, iszero(calldataload(64)))
    mstore(0x40, add(mload(0x40), calldatasize))
    log0(0, 0)
use:
    mstore(0, 5)
    calldatacopy(mload(0x40), 0, calldatasize)
    log0(mload(0x40), calldatasize)
    return(0, 32)
