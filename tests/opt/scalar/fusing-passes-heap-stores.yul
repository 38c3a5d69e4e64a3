// The checks of a struct's fields share a branch, though each field is stored before the next check.
// call: 1 2 3 4 -> 1 2 3 4
// call: 1 0x100 3 4 -> revert
// call: 1 2 0x100 4 -> revert
// call: 1 2 3 0x100 -> revert
// omits: (jumpi.*){4}
{
    mstore(64, memoryguard(0x80))
    if calldataload(128) { mstore(64, add(mload(64), 64)) }
    let p := mload(64)
    mstore(p, calldataload(0))
    let b := calldataload(32)
    if gt(b, 0xff) { revert(0, 0) }
    mstore(add(p, 32), add(b, callvalue()))
    let c := calldataload(64)
    if gt(c, 0xff) { revert(0, 0) }
    mstore(add(p, 64), add(c, callvalue()))
    if gt(calldataload(96), 0xff) { revert(0, 0) }
    mstore(add(p, 96), calldataload(96))
    return(p, 128)
}
