// Code that fails by touching unaffordable memory still fails, though nothing reads what it wrote.
// call: 0 0 ->
// call: 0 0x10000000000 -> revert
// call: 0x10000000000 0 -> revert
    mstore(0x40, memoryguard(0x80))
    calldatacopy(mload(0x40), calldatasize, calldataload(32))
    mstore(or(sload(0), calldataload(0)), 1)
    stop
