// Where DUPN and SWAPN reach, nothing is parked and no address moves.
// evm: amsterdam
// call: -> 1 20
// emits: swapn\{19\} 0x00 mstore dupn\{19\} 0x20 mstore
    pop(pc)
    1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20
    swapx(19) 0 mstore dupx(19) 32 mstore
    return(0, 64)
