// A word is used once, when 18 others lie above it. It is copied upward on the way, since a slot
// would relocate this code, which has no memory guard.
// omits: mload
// call: 7 ->
// storage: 0=7
    add(sload(100), calldataload(0))
    sload(1) sload(2) sload(3) sload(4) sload(5) sload(6)
    sload(7) sload(8) sload(9) sload(10) sload(11) sload(12)
    sload(13) sload(14) sload(15) sload(16) sload(17) sload(18)
    19 dupx 0 sstore
    18 sstore 17 sstore 16 sstore 15 sstore 14 sstore 13 sstore
    12 sstore 11 sstore 10 sstore 9 sstore 8 sstore 7 sstore
    6 sstore 5 sstore 4 sstore 3 sstore 2 sstore 1 sstore
    stop
