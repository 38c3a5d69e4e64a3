// The free pointer is a constant in and after a call only while every path and every caller agree.
// flags: --disable=inline,inline-single-calls
// call: 0 0x200 -> 0 0x40 0x80 0xc0
// call: 1 0x200 -> 0 0x40 0x80 0xe0
// call: 0 0x40 -> 0 0x40 0x80 0x1000
{
    function allocate() -> object {
        object := mload(0x40)
        mstore(0x40, add(object, 0x40))
        mstore(object, 7)
    }
    function allocate_either(long) -> object {
        object := allocate()
        if long { mstore(0x40, add(object, 0x60)) }
    }
    function poke(target) { mstore(target, 0x1080) }

    mstore(0x40, 0x80)
    let first := allocate()
    let second := allocate()
    let third := allocate_either(calldataload(0))
    poke(calldataload(32))
    let end := mload(0x40)
    mstore(0, sub(first, 0x80))
    mstore(0x20, sub(second, 0x80))
    mstore(0x40, sub(third, 0x80))
    mstore(0x60, sub(end, 0x80))
    return(0, 0x80)
}
