// Three bytes of call data read as the second selector, and must not reach its function.
// call: hex"06fdde03" -> 1
// call: hex"12345600" -> 2
// call: hex"70a08231" -> 3
// call: hex"a9059cbb" -> 4
// call: hex"123456" -> 400
    jumpi(short, lt(calldatasize, 4))
    shr(224, calldataload(0))
    dup1 0x70a08231 gt lower jumpi
    dup1 0x70a08231 eq f3 jumpi
    dup1 0xa9059cbb eq f4 jumpi
    jump(unknown)
lower:
    dup1 0x06fdde03 eq f1 jumpi
    dup1 0x12345600 eq f2 jumpi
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
