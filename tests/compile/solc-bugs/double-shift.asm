// DoubleShiftSizeOverflow: the sum of two shifts may wrap.
// call: -8 -> 0 0 -1 0
    mstore(0, shl(not(0), shl(2, calldataload(0))))
    mstore(32, shr(2, shr(not(0), calldataload(0))))
    mstore(64, sar(shl(255, 1), sar(shl(255, 1), calldataload(0))))
    mstore(96, shl(200, shl(56, calldataload(0))))
    return(0, 128)
