// Every form of literal. A string is aligned to the left of its word.
// call: -> 42 0xff 1 0 0x616263 0x0a0d095c2722 0xc3a941 0x0102 0 0xffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff 0x6162
{
    mstore(0, 42)
    mstore(32, 0x00Ff)
    mstore(64, true)
    mstore(96, false)
    mstore(128, shr(232, "abc"))
    mstore(160, shr(208, "\n\r\t\\\'\""))
    mstore(192, shr(232, '\u00e9\x41'))
    mstore(224, shr(240, hex"01_02"))
    mstore(256, "")
    mstore(288, 115792089237316195423570985008687907853269984665640564039457584007913129639935)
    mstore(320, shr(240, "a\
b"))
    return(0, 352)
}
