// At reach 4 most of these values live in slots. Each trip turns the upper five one way and the lower
// four the other, so a slot must be read before it is written, whichever phi comes first.
// call: 1 -> 8 7 6 5 9 1 4 3 2
// call: 2 -> 7 6 5 9 8 2 1 4 3
    mstore(0x40, memoryguard(0x80))
    add(sload(1), 1) add(sload(2), 2) add(sload(3), 3) add(sload(4), 4) add(sload(5), 5)
    add(sload(6), 6) add(sload(7), 7) add(sload(8), 8) add(sload(9), 9)
    sstore(10, calldataload(0))
trip:
    swap4 swap3 swap2 swap1
    swap5 swap6 swap7 swap8 swap5
    sstore(10, sub(sload(10), 1)) jumpi(trip, sload(10))
    mload(0x40) mstore  add(mload(0x40), 32) mstore  add(mload(0x40), 64) mstore
    add(mload(0x40), 96) mstore  add(mload(0x40), 128) mstore  add(mload(0x40), 160) mstore
    add(mload(0x40), 192) mstore  add(mload(0x40), 224) mstore  add(mload(0x40), 256) mstore
    return(mload(0x40), 288)
