// The free pointer is set on each path that reads it: directly, in a callee, or through a pointer.
// call: 0 -> 7
// call: 1 -> 0x80
// call: 2 -> 0x80
// call: 3 0x40 -> 0x80
// flags: --runs=10000
    mstore(0x40, memoryguard(0x80))
    unsafeasm
    jumpi(direct, eq(calldataload(0), 1))
    jumpi(called, eq(calldataload(0), 2))
    jumpi(pointed, eq(calldataload(0), 3))
    mstore(0, 7)
    return(0, 32)
direct:
    return(0x40, 32)
called:
    back 3 jump(read)
back:
    0 mstore
    return(0, 32)
pointed:
    mstore(0, mload(calldataload(32)))
    return(0, 32)

read:                               // return depth
    dup1 deeper jumpi
    pop mload(0x40) swap1 jump
deeper:
    returned swap1 1 swap1 sub jump(read)
returned:
    swap1 jump
