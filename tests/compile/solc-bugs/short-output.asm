// ECRecoverMalformedInput, DelegateCallReturnValue and IdentityPrecompileReturnIgnored: a call may
// leave its output area as it was, and its result is not known.
// call: -> 77 1 0 78
    mstore(0, 77)
    mstore(32, staticcall(gas, 1, 0x100, 128, 0, 32))
    mstore(96, 78)
    mstore(64, staticcall(5000, 9, 0x100, 1, 96, 32))
    return(0, 128)
