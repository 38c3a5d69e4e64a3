// A search that is left at its last test or by a break. Each way gives the address from before the
// step, and the word that was loaded last.
// call: 0 99 -> 0 1
// call: 2 99 -> 32 2
// call: 3 99 -> 64 3
// call: 3 32 -> 32 1
// call: 3 0 -> 0 0
{
    mstore(32, 1) mstore(64, 2) mstore(96, 3)
    let address_ := mul(calldataload(64), 32)
    let before := 0
    let word := 0
    for {} 1 {} {
        before := address_
        if eq(before, calldataload(32)) { break }
        address_ := add(address_, 32)
        word := mload(address_)
        if iszero(lt(word, calldataload(0))) { break }
    }
    mstore(0, before) mstore(32, word)
    return(0, 64)
}
