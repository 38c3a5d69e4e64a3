// What one path has checked of an index says nothing of the word that the other wrote by it.
// call: 0x20 1 -> 5
// call: 0x20 0 -> 5
// call: -0x80 0 -> 6
{
    let index := calldataload(0)
    switch calldataload(32)
    case 0 { mstore(add(index, 0x80), 5) }
    default {
        if gt(index, 0xffff) { revert(0, 0) }
        mstore(add(index, 0x80), 5)
        sstore(0, 0)
    }
    mstore(0, 6)
    mstore(0, mload(add(index, 0x80)))
    return(0, 0x20)
}
