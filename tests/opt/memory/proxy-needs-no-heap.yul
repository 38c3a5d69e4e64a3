// A proxy reads only what it has copied, so it sets no free pointer.
// call: 7 8 9 -> 7 8 9
// omits: mstore
{
    mstore(0x40, 0x80)
    calldatacopy(0, 0, calldatasize())
    let ok := staticcall(gas(), 4, 0, calldatasize(), 0, 0)
    returndatacopy(0, 0, returndatasize())
    if iszero(ok) { revert(0, returndatasize()) }
    return(0, returndatasize())
}
