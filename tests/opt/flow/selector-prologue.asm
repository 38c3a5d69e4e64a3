// The test of the value moves into every arm, and each arm that reads the free pointer finds it set.
// call: hex"11111111" -> 1
// call: hex"11111111" value=1 -> revert
// call: hex"22222222" 5 -> 0x80
// call: hex"22222222" -> revert
// call: hex"22222222" 5 value=1 -> revert
// call: hex"33333333" -> revert 0x80
// call: hex"33333333" value=1 -> revert
// call: hex"1111" -> revert 0x80
// call: hex"1111" value=1 -> revert
    mstore(0x40, 0x80)
    jumpi(fail, callvalue)
    jumpi(unknown, lt(calldatasize, 4))
    shr(224, calldataload(0))
    dup1 0x11111111 eq first jumpi
    dup1 0x22222222 eq second jumpi
unknown:
    revert(0x40, 32)
fail:
    revert(0, 0)
first:
    mstore(0, 1)
    return(0, 32)
second:
    jumpi(fail, lt(calldatasize, 36))
    return(0x40, 32)
