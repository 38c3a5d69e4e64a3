// IncorrectByteInstructionOptimization: BYTE's operands are not interchangeable.
// call: 0x1234 -> 0 0x34 0
// call: 31 -> 31 31 0
    mstore(0, byte(calldataload(0), 31))
    mstore(32, byte(31, calldataload(0)))
    mstore(64, byte(32, calldataload(0)))
    return(0, 96)
