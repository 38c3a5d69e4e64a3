// Reverts that differ in a message and a value share one copy of the code around them.
// call: 0 -> 0
// call: 1 7 -> revert 0xabcdef0123456789abcdef 7 0x11111111
// call: 2 7 -> revert 0xabcdef0123456789abcdef 3 0x22222222
// call: 3 7 -> revert 0xabcdef0123456789abcdef 6 0x33333333
// omits: 0xabcdef0123456789abcdef.*0xabcdef0123456789abcdef
    jumpi(fail1, eq(calldataload(0), 1))
    jumpi(fail2, eq(calldataload(0), 2))
    jumpi(fail3, eq(calldataload(0), 3))
    return(0, 32)
fail1:
    mstore(0, 0xabcdef0123456789abcdef)
    mstore(32, and(calldataload(32), 255))
    mstore(64, 0x11111111)
    revert(0, 96)
fail2:
    mstore(0, 0xabcdef0123456789abcdef)
    mstore(32, and(calldataload(32), 3))
    mstore(64, 0x22222222)
    revert(0, 96)
fail3:
    mstore(0, 0xabcdef0123456789abcdef)
    mstore(32, and(calldataload(32), 6))
    mstore(64, 0x33333333)
    revert(0, 96)
