// After an allocation that nothing touches, a check goes if a write at the pointer follows at once.
// It stays once the code has stored a word past the limit, and where something else comes first.
// call: 0 0x1000 -> 0x1020
// call: 0 0x10000000000000000 -> revert 0x41
// call: 1 0xfffffffffffffff0 -> revert 0x42
// call: 1 0x1000 -> 0x1020
// call: 2 0xfffffffffffffff0 -> revert 0x43
// call: 2 0x1000 -> 0x1020
// omits: 0x44
{
    function fail(code) {
        mstore(0, code)
        revert(0, 0x20)
    }
    function finish() {
        mstore(0, mload(0x40))
        return(0, 0x20)
    }
    function reserve(end) {
        if gt(end, 0xffffffffffffffff) { fail(0x41) }
        mstore(0x40, end)
        log0(0, 0)
        mstore(calldataload(64), 0)
    }

    switch calldataload(0)
    case 0 {
        reserve(calldataload(32))
        let object := mload(0x40)
        if gt(object, 0xffffffffffffffdf) { fail(0x44) }
        mstore(0x40, add(object, 0x20))
        mstore(object, 1)
        log0(object, 0x20)
        finish()
    }
    case 1 {
        mstore(0x40, calldataload(32))
        mstore(calldataload(64), 0)
        let object := mload(0x40)
        if gt(object, 0xffffffffffffffdf) { fail(0x42) }
        mstore(0x40, add(object, 0x20))
        mstore(object, 1)
        log0(object, 0x20)
        finish()
    }
    default {
        reserve(calldataload(32))
        let object := mload(0x40)
        if gt(object, 0xffffffffffffffdf) { fail(0x43) }
        mstore(0x40, add(object, 0x20))
        if sload(0) { revert(0, 0) }
        mstore(object, 1)
        log0(object, 0x20)
        finish()
    }
}
