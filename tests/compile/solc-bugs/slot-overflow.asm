// LostStorageArrayWriteOnSlotOverflow: slots wrap, so base + 2 may be below base, and be slot 0.
// call: -2 -> 9 0
// storage: -2=9 -1=9 0=9
    sstore(0, 1)
    calldataload(0) dup1
next:
    9 dup2 sstore
    1 add
    dup1 dup3 3 add eq iszero next jumpi
    gt 32 mstore
    mstore(0, sload(0))
    return(0, 64)
