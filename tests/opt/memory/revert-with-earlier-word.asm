// An error stays where it is if an earlier block wrote part of it.
// call: 1 7 -> revert 7 5
// call: 0 7 -> 7
    mstore(0x40, memoryguard(0x80))
    mstore(mload(0x40), calldataload(32))
    jumpi(fail, calldataload(0))
    return(mload(0x40), 0x20)
fail:
    mstore(add(mload(0x40), 0x20), 5)
    revert(mload(0x40), 0x40)
