// OptimizerStateKnowledgeNotResetForJumpdest and OptimizerClearStateOnCodePathJoin: a join knows
// only what holds on every way in, of values, ranges, memory and storage alike.
// call: 3 -> 2 2 1
// call: 300 -> 1 1 0
    mstore(0, 1) sstore(0, 1)
    jumpi(join, gt(calldataload(0), 255))
    mstore(0, 2) sstore(0, 2)
join:
    mstore(0x80, mload(0)) mstore(0xa0, sload(0)) mstore(0xc0, lt(calldataload(0), 256))
    return(0x80, 96)
