// Of the checks of 3x, 7x and 5x, only that of 7x is needed.
// call: 2 -> 6 14 10
// call: 0x2492492492492492492492492492492492492492492492492492492492492492 -> 0x6db6db6db6db6db6db6db6db6db6db6db6db6db6db6db6db6db6db6db6db6db6 -2 0xb6db6db6db6db6db6db6db6db6db6db6db6db6db6db6db6db6db6db6db6db6da
// call: 0x2492492492492492492492492492492492492492492492492492492492492493 -> revert
// omits: (div.*){2}
{
    function times(x, c) -> product {
        product := mul(x, c)
        if iszero(or(iszero(x), eq(c, div(product, x)))) { revert(0, 0) }
    }
    let x := calldataload(0)
    let thrice := times(x, 3)
    let sevenfold := times(x, 7)
    let fivefold := times(x, 5)
    mstore(0, thrice)
    mstore(32, sevenfold)
    mstore(64, fivefold)
    return(0, 96)
}
