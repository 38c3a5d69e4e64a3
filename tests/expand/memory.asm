// The program sees fresh memory, and its own size, whatever has been parked.
// call: 0 32 -> 0 0 0x20 1
// call: 0x1000 1 -> 0 0 0x1020 1
// call: -1 0 -> 0 0 0x20 1
// call: -32 32 -> revert
    pop(pc)
    msize
    1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20
    sstore(0, dupx(20))
    calldatacopy(calldataload(0), calldatasize, calldataload(32))
    mload(0)
    msize 0x40 mstore
    0x20 mstore
    dupx(21) 0 mstore
    dupx(20) 0x60 mstore
    return(0, 0x80)
