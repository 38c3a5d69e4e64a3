// The product is made once, before the loop. The load stays in it, since the loop stores there.
// call: 3 4 5 -> 60
// call: 0 4 5 -> 0
// call: 1 2 3 -> 66
// emits: mul.*:.*sstore
// omits: mul[^:]*sstore
    0
head:
    dup1 calldataload(0) eq done jumpi
    sstore(calldataload(96), add(sload(calldataload(128)), mul(calldataload(32), calldataload(64))))
    1 add jump(head)
done:
    mstore(0, mul(sload(0), iszero(iszero(calldataload(0)))))
    return(0, 32)
