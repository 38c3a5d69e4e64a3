// InlineAssemblyMemorySideEffects: a store that its own function never reads is read by another.
// call: 42 -> 42 43
    mstore(0x40, memoryguard(0x80))
    written jump(write)
written:
    read_once jump(read)
read_once:
    mstore(0, add(calldataload(0), 1))
    read_twice jump(read)
read_twice:
    mload(0x40) swap1 dup2 32 add mstore
    swap1 dup2 mstore
    64 swap1 return
write:
    mstore(0, calldataload(0)) jump
read:
    mload(0) swap1 jump
