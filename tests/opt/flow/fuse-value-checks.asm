// Ether is refused by a function that checks its arguments, by one that has none, by one whose first
// check has a message, and by the fallback.
// emits: callvalue or
// call: hex"11111111" 5 ->
// storage: 1=5
// call: hex"11111111" 6 value=1 -> revert
// call: hex"11111111" -> revert
// call: hex"22222222" value=1 -> revert
// call: hex"33333333" 0 value=1 -> revert
// call: hex"33333333" 0 -> revert 7
// call: hex"44444444" 8 value=1 -> revert
// call: hex"55555555" value=1 -> revert
// call: hex"55555555" ->
// storage: 1=5 9=9
    callvalue fail jumpi
    shr(0xe0, calldataload(0))
    dup1 0x11111111 eq one jumpi
    dup1 0x22222222 eq two jumpi
    dup1 0x33333333 eq three jumpi
    dup1 0x44444444 eq four jumpi
    sstore(9, 9) stop
one:
    lt(calldatasize(), 36) fail jumpi
    sstore(1, calldataload(4)) stop
two:
    sstore(2, 2) stop
three:
    iszero(calldataload(4)) message jumpi
    sstore(3, 3) stop
four:
    lt(calldatasize(), 36) fail jumpi
    sstore(4, calldataload(4)) stop
message:
    mstore(0, 7) revert(0, 32)
fail:
    revert(0, 0)
