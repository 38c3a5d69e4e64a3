// Two equal functions, and one that nothing calls, keep distinct non-zero values below 2^32.
// The constructor's values for them are the runtime's own.
// deploy:
// call: 0 -> 0 0 0 1 1 8
// call: 1 -> 0 0 0 1 1 9
    runtime.unused runtime.second runtime.first
    codecopy(0, dataOffset(runtime), dataSize(runtime))
    0 assignImmutable("first")
    0 assignImmutable("second")
    0 assignImmutable("unused")
    return(0, dataSize(runtime))

runtime: assembly {
        mstore(0, or(eq(immutable("first"), immutable("second")), eq(immutable("unused"), first)))
        mstore(32, or(iszero(immutable("first")), iszero(immutable("unused"))))
        mstore(64, shr(32, or(immutable("second"), immutable("unused"))))
        mstore(96, eq(immutable("first"), first))
        mstore(128, eq(immutable("second"), second))
        done add(calldataload(0), 7) jump(immutable("second"))
    done:
        160 mstore return(0, 192)
    first:
        1 add swap1 jump
    second:
        1 add swap1 jump
    unused:
        1 add swap1 jump
}
