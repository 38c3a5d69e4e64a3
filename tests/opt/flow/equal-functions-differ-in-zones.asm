// Two helpers become equal once a repeated load is gone. One only ever writes to the heap, but the
// function that replaces both writes to the scratch space too.
// flags: --runs=1
// call: 0 -> 1
// call: 0x20 -> 5
    mstore(0x40, memoryguard(0x80))
    a mload(0x40) jump(on_heap)
a:  b add(mload(0x40), 32) jump(on_heap)
b:  log0(mload(0x40), 64)
    c and(calldataload(32), 0x20) jump(on_scratch)
c:  log0(0, 64)
    mstore(0, 5)
    d and(calldataload(0), 0x20) jump(on_scratch)
d:  mstore(0x20, mload(0))
    return(0x20, 32)

on_heap:
    iszero(or(or(or(sload(1), tload(2)), or(sload(3), tload(4))), or(sload(5), tload(6))))
    swap1 mstore jump
on_scratch:
    mstore(dup2, 9)
    iszero(or(or(or(sload(1), tload(2)), or(sload(3), tload(4))), or(sload(5), tload(6))))
    swap1 mstore jump
