// Data follows this code, behind an INVALID, so a path that runs off the end fails.
// call: 0 -> 7
// call: 1 -> revert
    calldataload(0) last jumpi
    mstore(0, 7)
    return(0, 32)
last:
    sstore(0, 1)
auxdata: 0x1234
