// A constructor that is lifted stores the real address of a label of an expanded runtime.
// deploy:
// call: -> 1 2
    1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20
    sstore(0, tag_0_7)
    codecopy(0x40, dataOffset(sub_0), dataSize(sub_0))
    dupx(20) add(0x40, calldatasize) assignImmutable("first")
    return(0x40, dataSize(sub_0))

sub_0: assembly {
        verbatimbytecode_5f50
        1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20
        dupx(19) 32 mstore
        jump(sload(0))
    tag_7:
        mstore(0, immutable("first"))
        return(0, 64)
}
