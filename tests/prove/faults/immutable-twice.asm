// An immutable has two holes, in a copy of the runtime whose address is no constant.
// deploy:
// call: -> 7 7
    codecopy(callvalue, dataOffset(runtime), dataSize(runtime))
    7 callvalue assignImmutable("seven")
    return(callvalue, dataSize(runtime))

runtime: assembly {
        mstore(0, immutable("seven"))
        jumpi(again, iszero(calldatasize))
        stop
    again:
        mstore(32, immutable("seven"))
        return(0, 64)
}
