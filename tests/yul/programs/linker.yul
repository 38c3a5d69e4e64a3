// A symbol that is read is linked. One that is only named needs no address, at any level.
// solc: fails
// flags: --libraries=a.sol:Read=0x00000000000000000000000000000000000000aa
// call: -> 0xaa
{
    let unread := linkersymbol("a.sol:Unread")
    let copy := unread
    mstore(0, linkersymbol("a.sol:Read"))
    return(0, 32)
}
