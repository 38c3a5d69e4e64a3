// The free pointer may be huge where a check fails, so no store through it runs before the check.
// flags: --disable=inline --disable=inline-single-calls
// call: 64 1 -> 1
// call: 64 0 -> revert
// call: 0x10000000000 1 -> revert
    mstore(0x40, memoryguard(0x80))
    back jump(reserve)
back:
    jumpi(fail, gt(calldataload(0), 1000))
    mstore(mload(0x40), calldataload(32))
    jumpi(fail, iszero(calldataload(32)))
    log0(mload(0x40), 32)
    return(mload(0x40), 32)
fail:
    revert(0, 0)
reserve:
    mstore(0x40, add(mload(0x40), calldataload(0)))
    jump
