// A write at an object's end plus a length spares the object, unless the length may wrap it round.
// call: 0x100 0 0 -> 7 7
// call: 0x100 -0x20 0 -> 7 9
// call: 0x100 0 0x20 -> 7 7
{
    let object := calldataload(0)
    let length := and(calldataload(64), 0xffff)
    mstore(object, 7)
    let end := add(add(add(object, 0x20), length), and(calldatasize(), 0x1f))
    mstore(end, 8)
    let first := mload(object)
    mstore(add(end, calldataload(32)), 9)
    mstore(0x20, mload(object))
    mstore(0, first)
    return(0, 0x40)
}
