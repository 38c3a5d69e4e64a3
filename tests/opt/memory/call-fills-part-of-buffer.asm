// A call may leave its output range as it was, or not.
// call: 0 -> 7
// call: 32 -> 5
    mstore(0x40, memoryguard(0x80))
    mstore(0, 5)
    mstore(0x20, 7)
    pop(staticcall(gas, 4, 0, and(calldataload(0), 0x20), 0x20, 0x20))
    mstore(0, mload(0x20))
    return(0, 32)
