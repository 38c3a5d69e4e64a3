// The selector is looked up in a table, and the size of the call data is tested only after a miss.
// call: hex"06fdde03" -> 1
// call: hex"095ea7b3" -> 2
// call: hex"18160ddd" -> 3
// call: hex"23b872dd" -> 4
// call: hex"313ce567" -> 5
// call: hex"70a08231" -> 6
// call: hex"95d89b41" -> 7
// call: hex"a9059cbb" -> 8
// call: hex"dd62ed3e" -> 9
// call: hex"f2fde38b" -> 10
// call: hex"06fdde04" -> revert 404
// call: hex"ffffffff" -> revert 404
// call: hex"00000000" -> revert 404
// call: hex"06fdde" -> 400
// call: -> 400
// emits: byte jump.*calldatasize
    jumpi(short, lt(calldatasize, 4))
    shr(224, calldataload(0))
    dup1 0x70a08231 gt lower jumpi
    dup1 0x70a08231 eq f6 jumpi
    dup1 0x95d89b41 eq f7 jumpi
    dup1 0xa9059cbb eq f8 jumpi
    dup1 0xdd62ed3e eq f9 jumpi
    dup1 0xf2fde38b eq f10 jumpi
    jump(unknown)
lower:
    dup1 0x06fdde03 eq f1 jumpi
    dup1 0x095ea7b3 eq f2 jumpi
    dup1 0x18160ddd eq f3 jumpi
    dup1 0x23b872dd eq f4 jumpi
    dup1 0x313ce567 eq f5 jumpi
unknown:
    mstore(0, 404)
    revert(0, 32)
short:
    mstore(0, 400)
    return(0, 32)
f1:
    mstore(0, 1)
    return(0, 32)
f2:
    mstore(0, 2)
    return(0, 32)
f3:
    mstore(0, 3)
    return(0, 32)
f4:
    mstore(0, 4)
    return(0, 32)
f5:
    mstore(0, 5)
    return(0, 32)
f6:
    mstore(0, 6)
    return(0, 32)
f7:
    mstore(0, 7)
    return(0, 32)
f8:
    mstore(0, 8)
    return(0, 32)
f9:
    mstore(0, 9)
    return(0, 32)
f10:
    mstore(0, 10)
    return(0, 32)
