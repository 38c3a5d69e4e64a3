// Three ways to look for the highest bit: without branches, with them, and for a square root. The
// fourth result is from a search that leaves the low byte out.
// call: 0 -> 0 0 1 0
// call: 1 -> 0 0 1 0
// call: 3 -> 0 1 1 0
// call: 4 -> 0 2 2 0
// call: 0xffffff -> 16 23 0x800 0
// call: 0x1000000 -> 24 24 0x1000 16
// call: 0xffffffffffffffffffffffffffffffff -> 120 127 0x8000000000000000 112
// call: 0x100000000000000000000000000000000 -> 128 128 0x10000000000000000 112
// call: -1 -> 248 255 0x80000000000000000000000000000000 240
// omits: jumpi|lt
{
    let x := calldataload(0)

    let r := shl(7, lt(0xffffffffffffffffffffffffffffffff, x))
    r := or(r, shl(6, lt(0xffffffffffffffff, shr(r, x))))
    r := or(r, shl(5, lt(0xffffffff, shr(r, x))))
    r := or(r, shl(4, lt(0xffff, shr(r, x))))
    mstore(0, or(r, shl(3, lt(0xff, shr(r, x)))))

    let rest := calldataload(0)
    let place := 0
    let root := 1
    if shr(128, rest) { rest := shr(128, rest) place := 128 root := shl(64, root) }
    if shr(64, rest) { rest := shr(64, rest) place := add(place, 64) root := shl(32, root) }
    if shr(32, rest) { rest := shr(32, rest) place := add(place, 32) root := shl(16, root) }
    if shr(16, rest) { rest := shr(16, rest) place := add(place, 16) root := shl(8, root) }
    if shr(8, rest) { rest := shr(8, rest) place := add(place, 8) root := shl(4, root) }
    if shr(4, rest) { rest := shr(4, rest) place := add(place, 4) root := shl(2, root) }
    if shr(2, rest) { rest := shr(2, rest) place := add(place, 2) root := shl(1, root) }
    if shr(1, rest) { place := add(place, 1) }
    mstore(32, place)
    mstore(64, root)

    r := shl(7, lt(0xffffffffffffffffffffffffffffffffff, x))
    r := or(r, shl(6, lt(0xffffffffffffffffff, shr(r, x))))
    r := or(r, shl(5, lt(0xffffffffff, shr(r, x))))
    mstore(96, or(r, shl(4, lt(0xffffff, shr(r, x)))))
    return(0, 128)
}
