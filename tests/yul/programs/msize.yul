// With msize, a load that nothing uses still counts, also within a function that is expanded.
// call: -> 0 0x120 0x220
{
    function touch(at) -> word { word := mload(at) }
    let before := msize()
    pop(mload(0x100))
    let between := msize()
    pop(touch(0x200))
    mstore(64, msize()) mstore(0, before) mstore(32, between)
    return(0, 96)
}
