// ABIEncoderV2LoopYulOptimizer: what is known of memory and storage before a loop does not hold in it.
// call: 4 -> 16 81
    mstore(0, 1) sstore(0, 1)
    calldataload(0)
head:
    mstore(0, add(mload(0), mload(0)))
    sstore(0, mul(sload(0), 3))
    1 swap1 sub dup1 head jumpi
    mstore(32, sload(0))
    return(0, 64)
