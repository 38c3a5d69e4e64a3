// A large helper that runs only on the way to a failure is not copied into its three callers.
// call: 0 -> 0
// call: 1 5 -> revert 0x1111111111111111111111111111111111111111111111111111111111111116
// call: 2 6 -> revert 0x1111111111111111111111111111111111111111111111111111111111111118
// call: 3 7 -> revert 0x111111111111111111111111111111111111111111111111111111111111111b
// omits: 0x1{64}.*0x1{64}
    jumpi(one, eq(calldataload(0), 1))
    jumpi(two, eq(calldataload(0), 2))
    jumpi(three, eq(calldataload(0), 3))
    return(0, 32)
one:
    fail calldataload(32) jump(scramble)
two:
    plus_one calldataload(32) jump(scramble)
three:
    plus_three calldataload(32) jump(scramble)
plus_three:
    2 add
plus_one:
    1 add
fail:
    0 mstore
    revert(0, 32)

scramble:                           // return x
    dup1 some jumpi
    sload
some:
    0x1111111111111111111111111111111111111111111111111111111111111111 add swap1 jump
