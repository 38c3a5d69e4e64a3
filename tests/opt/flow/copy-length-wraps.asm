// A length near 2^256 rounds up to no words at all, but the loop never ends.
// call: 33 -> 1 2 1 2
// call: 0 -> 1 2 0 0
// call: -1 -> out of gas
// call: -31 -> out of gas
// call: -32 -> out of gas
// call: 0x010000000000000000 -> out of gas
// emits: mcopy
    mstore(0, 1) mstore(32, 2)
    calldataload(0) 0                   // length i
head:
    dup2 dup2 lt iszero done jumpi
    dup1 mload dup2 64 add mstore
    32 add jump(head)
done:
    return(0, 128)
