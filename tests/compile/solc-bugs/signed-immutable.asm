// SignedImmutables, ExpExponentCleanup, HighOrderByteCleanStorage and CleanBytesHigherOrderBits:
// nothing is known of a word's high bits, so its cleaning stays.
// deploy:
// call: 0x102 -> -2 4 0xaa02 1
    codecopy(0, dataOffset(runtime), dataSize(runtime))
    0xfe 0 assignImmutable("small")
    sstore(0, 0xaaff)
    return(0, dataSize(runtime))

runtime: assembly {
        mstore(0, signextend(0, immutable("small")))
        mstore(32, exp(2, and(calldataload(0), 0xff)))
        mstore(64, or(and(sload(0), not(0xff)), and(calldataload(0), 0xff)))
        mstore(96, eq(shl(248, calldataload(0)), shl(248, 2)))
        return(0, 128)
}
