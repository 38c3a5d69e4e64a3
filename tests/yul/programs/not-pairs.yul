// A size that is also used as a number is no pair, nor is a reading with a store before its call.
// call: -> 1 0 1 0 1
{
    let size := extcodesize(address())
    if size { mstore(0, eq(size, codesize())) }
    mstore(32, lt(extcodesize(address()), 1))
    mstore(64, lt(0, extcodesize(address())))
    mstore(96, gt(0, extcodesize(address())))
    let before := gas()
    sstore(0, 1)
    let ok := staticcall(before, 4, 0, 0, 0, 0)
    mstore(128, ok)
    return(0, 160)
}
