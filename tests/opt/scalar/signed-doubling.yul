// The check of a signed product with a power of two goes where the other factor is short.
// call: 0x8000 -1 -> -0x20000 -4
// call: 0 0x1fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff -> 0 0x7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc
// call: 0 0x2000000000000000000000000000000000000000000000000000000000000000 -> revert
// call: 0 0xe000000000000000000000000000000000000000000000000000000000000000 -> 0 0x8000000000000000000000000000000000000000000000000000000000000000
// call: 0 0xdfffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff -> revert
// omits: (sdiv.*){2}
{
    function times(x, y) -> product {
        product := mul(x, y)
        if iszero(or(iszero(x), eq(y, sdiv(product, x)))) { revert(0, 0) }
    }
    let short := signextend(1, calldataload(0))
    mstore(0, times(short, 4))
    mstore(32, times(calldataload(32), 4))
    return(0, 64)
}
