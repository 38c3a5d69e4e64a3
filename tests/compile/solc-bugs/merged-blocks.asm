// As VerbatimInvalidDeduplication, for blocks that differ only in an immutable or in data.
// deploy:
// call: 0 -> 11
// call: 1 -> 22
// call: 2 -> hex"aa"
// call: 3 -> hex"bb"
    codecopy(0, dataOffset(runtime), dataSize(runtime))
    11 0 assignImmutable("a")
    22 0 assignImmutable("b")
    return(0, dataSize(runtime))

runtime: assembly {
        jumpi(one, eq(calldataload(0), 1))
        jumpi(two, eq(calldataload(0), 2))
        jumpi(three, eq(calldataload(0), 3))
        mstore(0, immutable("a")) return(0, 32)
    one:
        mstore(0, immutable("b")) return(0, 32)
    two:
        codecopy(0, dataOffset(a), 1) return(0, 1)
    three:
        codecopy(0, dataOffset(b), 1) return(0, 1)

    a: data 0xaa
    b: data 0xbb
}
