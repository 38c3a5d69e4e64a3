// As after solc's block deduplicator: `inner` returns to a label that does not follow the call, the
// label that does follow is the outer call's, and both functions end in one block.
// call: 5 -> 21
    first again calldataload(0) jump(double)
first:
    second swap1 jump(increment)
second:
    0 mstore
    return(0, 32)
again:
    jump(double)
double:
    dup1 add jump(tail)
increment:
    1 add
tail:
    swap1 jump
