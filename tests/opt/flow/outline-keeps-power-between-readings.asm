// The halting blocks share a function, and each power is still computed between its two readings.
// call: 0 -1 -> revert 1 1 0x1111
// call: 1 -1 -> revert 1 1 0x2222
    jumpi(second, calldataload(0))
    gas and(exp(3, calldataload(32)), 1) gas
    swap1 32 mstore swap1 sub 1000 lt 0 mstore
    mstore(64, 0x1111)
    revert(0, 96)
second:
    gas and(exp(5, calldataload(32)), 1) gas
    swap1 32 mstore swap1 sub 1000 lt 0 mstore
    mstore(64, 0x2222)
    revert(0, 96)
