// An access at a sum that wrapped is cheap, and says nothing of one at a lesser offset.
// flags: --disable=inline --disable=inline-single-calls
// call: 128 0 -> 0
// call: 0 1 -> revert 7
// call: -640 1 -> revert 7
    mstore(0x40, memoryguard(0x80))
    back jump(reserve)
back:
    mload(0x40)
    dup1 0x200 add mload 0 sstore
    jumpi(fail, calldataload(32))
    dup1 mload fail jumpi
    return(0, 32)
fail:
    mstore(0, 7)
    revert(0, 32)
reserve:
    mstore(0x40, add(mload(0x40), calldataload(0)))
    jump
