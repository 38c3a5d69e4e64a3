// Each path writes its own word to an address that may be that of an earlier store.
// call: 0x80 0 -> 2
// call: 0x80 1 -> 3
// call: 0x200 1 -> 3
{
    let object := calldataload(0)
    mstore(0x80, 1)
    mstore(object, 2)
    if calldataload(32) {
        mstore(object, 3)
        sstore(0, 0)
    }
    mstore(0, mload(object))
    return(0, 0x20)
}
