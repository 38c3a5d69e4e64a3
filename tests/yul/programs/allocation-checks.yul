// An allocation that nothing touches may take the free pointer to its limit for next to no gas. The
// next one must then fail as cheaply, also in a callee, round a loop, and after a stray write.
// call: 0 64 -> 7
// call: 0 0xffffffffffffff50 -> revert 0x41
// call: 1 64 -> 7
// call: 1 0x5555555555555510 -> revert 0x41
// call: 2 0 -> 7
// call: 2 64 -> revert 0x41
{
    mstore(64, memoryguard(128))
    function allocate(size) -> start {
        start := mload(64)
        let end := add(start, size)
        if or(gt(end, 0xffffffffffffffff), lt(end, start)) { mstore(0, 0x41) revert(0, 32) }
        mstore(64, end)
    }
    function box(value) -> start { start := allocate(32) mstore(start, value) }
    pop(box(1))
    let word := calldataload(32)
    switch calldataload(0)
    case 0 { pop(allocate(word)) }
    case 1 { for { let i } lt(i, div(calldatasize(), 21)) { i := add(i, 1) } { pop(allocate(word)) } }
    default { mstore(word, not(0)) }
    let result := allocate(128)
    mstore(result, 7)
    return(result, 32)
}
