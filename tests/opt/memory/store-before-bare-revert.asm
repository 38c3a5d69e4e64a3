// In a static call a store burns the gas, though only a revert without data follows it.
// call: -> 0
    mstore(0x40, memoryguard(0x80))
    jumpi(inner, calldatasize)
    mstore(0, staticcall(100000, address, 0, 1, 0, 0))
    return(0, 0x20)
inner:
    sstore(0, 1)
    revert(0, 0)
