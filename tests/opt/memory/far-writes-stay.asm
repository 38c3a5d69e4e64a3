// Each of these fails by reaching far, though nothing reads what it writes.
// call: 0 0x40 ->
// call: 1 0x40 ->
// call: 2 0x40 ->
// call: 3 0x40 ->
// call: 4 0x40 -> 1
// call: 5 0x40 -> revert 1
// call: 0 0x10000000000 -> out of gas
// call: 1 0x10000000000 -> out of gas
// call: 2 0x10000000000 -> out of gas
// call: 3 0x10000000000 -> out of gas
// call: 4 0x10000000000 -> out of gas
// call: 5 0x10000000000 -> out of gas
    mstore(0x40, memoryguard(0x80))
    add(mload(0x40), and(calldataload(32), 0xffffffffffff))
    jumpi(source, eq(calldataload(0), 1))
    jumpi(rewritten, eq(calldataload(0), 2))
    jumpi(unchanged, eq(calldataload(0), 3))
    jumpi(returned, eq(calldataload(0), 4))
    jumpi(reverted, eq(calldataload(0), 5))
    1 swap1 mstore
    stop
reverted:
    1 dup2 mstore
    0x20 swap1 revert
source:
    0x40 swap1 0 mcopy
    stop
rewritten:
    1 dup2 mstore
    jumpi(done, calldatasize)
    2 dup2 mstore
    0x20 swap1 return
unchanged:
    dup1 mload swap1 mstore
done:
    stop
returned:
    1 dup2 mstore
    0x20 swap1 return
