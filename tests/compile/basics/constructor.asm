// Constructor arguments, an immutable, a data blob, and a label of the runtime kept in storage.
// deploy: 7
// call: -> 7 hex"c0ffee"
    codecopy(0, bytecodeSize, 32)
    sstore(0, runtime.answer)
    mload(0)
    codecopy(0, dataOffset(runtime), dataSize(runtime))
    0 assignImmutable("seed")
    return(0, dataSize(runtime))

runtime: assembly {
        jumpi(answer, eq(sload(0), answer))
        invalid
    answer:
        sstore(0, 0)
        mstore(0, immutable("seed"))
        codecopy(32, dataOffset(greeting), dataSize(greeting))
        return(0, 35)

    greeting: data 0xc0ffee
}
