// An outer loop adds its own product to the one that an inner loop's counter has at its end.
// call: 3 2 -> 0x120
// call: 0 2 -> 0
    and(calldataload(32), 0xffff) and(calldataload(0), 0xffff) 0 0
outer:
    dup3 dup2 lt iszero done jumpi
    0
inner:
    dup5 dup2 lt iszero next jumpi
    mstore(0, add(mload(0), 1))
    1 add inner jump
next:
    5 shl dup2 5 shl add
    dup3 add swap2 pop
    1 add outer jump
done:
    pop 32 mstore return(32, 32)
