// The first ladder has a wrong rung, and the second gives what is left of the word too.
// call: 0x100000000 0x300000000 -> 0 32 3
// call: 0x200000000 0xffffffff -> 32 0 0xffffffff
// call: -1 -1 -> 224 224 0xffffffff
// omits: clz
{
    let x := calldataload(0)
    let r := shl(7, lt(0xffffffffffffffffffffffffffffffff, x))
    r := or(r, shl(6, lt(0xffffffffffffffff, shr(r, x))))
    mstore(0, or(r, shl(5, lt(0x100000000, shr(r, x)))))

    let rest := calldataload(32)
    let place := 0
    if shr(128, rest) { rest := shr(128, rest) place := 128 }
    if shr(64, rest) { rest := shr(64, rest) place := add(place, 64) }
    if shr(32, rest) { rest := shr(32, rest) place := add(place, 32) }
    mstore(32, place)
    mstore(64, rest)
    return(0, 96)
}
