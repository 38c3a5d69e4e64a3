// A copy of more return data than there is fails, though nothing reads it.
// call: 0 ->
// call: 1 -> revert
    mstore(0x40, memoryguard(0x80))
    returndatacopy(0, 0, and(calldataload(0), 1))
    stop
