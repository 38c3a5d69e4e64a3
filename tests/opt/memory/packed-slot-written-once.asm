// Two fields of one slot are written with one load and one store.
// call: 1 2 ->
// storage: 0=0x201
// omits: sstore.*sstore|sload.*sload
    mstore(0x40, memoryguard(0x80))
    sstore(0, or(and(sload(0), not(0xff)), and(calldataload(0), 0xff)))
    sstore(0, or(and(sload(0), not(0xff00)), shl(8, and(calldataload(32), 0xff))))
    stop
