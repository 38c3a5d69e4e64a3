// The deepest call leaves a word in scratch space. No outside caller reads it, but the levels above do.
// call: 2 ->
// storage: 1=42 2=42
    mstore(0x40, memoryguard(0x80))
    done calldataload(0) jump(descend)
done:
    stop

descend:                            // return label, n
    dup1 step jumpi
    mstore(0, 42) pop jump
step:
    back 1 dup3 sub jump(descend)
back:
    mload(0) swap1 sstore jump
