// A loop that checks each index against a length in memory is unrolled, and one check is left.
// call: 0x100 32 0x0123456789abcdef0123456789abcdef -> 0x3031323334353637383961626364656630313233343536373839616263646566
// call: 0x100 31 0x0123456789abcdef0123456789abcdef -> revert
// emits: (mstore8.*){8}
{
    function digits(buffer, value) {
        for { let i := 32 } i { i := sub(i, 1) } {
            if iszero(lt(sub(i, 1), mload(buffer))) { revert(0, 0) }
            mstore8(add(add(buffer, 31), i), byte(and(value, 15), "0123456789abcdef"))
            value := shr(4, value)
        }
    }
    let buffer := calldataload(0)
    mstore(buffer, calldataload(32))
    mstore(0, 1)
    digits(buffer, calldataload(64))
    return(add(buffer, 32), 32)
}
