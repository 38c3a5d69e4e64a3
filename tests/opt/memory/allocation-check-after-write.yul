// A check of the free pointer goes only where memory near it has been paid for.
// call: 0x1000 0 -> 0x1020
// call: 0xfffffffffffffff0 0 -> revert 0x41
// call: 0x1000 1 -> 0x1040
{
    function allocate() -> object {
        object := mload(0x40)
        let end := add(object, 0x20)
        if or(gt(end, 0xffffffffffffffff), lt(end, object)) {
            mstore(0, 0x41)
            revert(0, 0x20)
        }
        mstore(0x40, end)
    }

    mstore(0x40, calldataload(0))
    calldatacopy(mload(0x40), 0, calldataload(32))
    let first := allocate()
    if calldataload(32) {
        mstore(first, 1)
        pop(allocate())
    }
    mstore(0, mload(0x40))
    return(0, 0x20)
}
