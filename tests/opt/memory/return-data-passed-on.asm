// Return data that is passed on whole may be put at address 0.
// call: 1 2 3 4 5 -> revert 1 2 3 4 5
    mstore(0x40, memoryguard(0x80))
    calldatacopy(mload(0x40), 0, calldatasize)
    pop(staticcall(gas, 4, mload(0x40), calldatasize, 0, 0))
    returndatacopy(mload(0x40), 0, returndatasize)
    revert(mload(0x40), returndatasize)
