// solc ends a function without results so, and no address can matter to it.
// call: 0xffffffffffffffffff ->
// storage: 0=1
// emits: stop
// omits: return
{
    sstore(0, 1)
    let at := calldataload(0)
    return(at, sub(add(at, 0), at))
}
