// An irreducible cycle is cut off while it is simplified, and its phi must not become its own operand.
// flags: --runs=1000000
// deploy: value=5 ->
    mstore(0x40, memoryguard(128))
    1 4 6 tag_3 jumpi
tag_1:
    2 dup3 xor swap2 pop
    1 swap1 sub dup1 iszero tag_4 jumpi 1 tag_2 jumpi
tag_2:
    1 swap1 sub dup1 iszero tag_4 jumpi 1 tag_1 jumpi
tag_3:
    1 swap1 sub dup1 iszero tag_4 jumpi 0 tag_2 jumpi
tag_4:
    pop
    codecopy(mload(0x40), dataOffset(runtime), dataSize(runtime)) return(mload(0x40), dataSize(runtime))
runtime: assembly {
        mstore(0x40, memoryguard(192))
        jumpi(done, eq(calldatasize, 37)) shr(224, calldataload(0)) stop
    done:
        stop
}
