// Deploys code that returns its caller.
    codecopy(0, dataOffset(runtime), dataSize(runtime))
    return(0, dataSize(runtime))
runtime: assembly {
    mstore(0, caller)
    return(0, 32)
}
