// The source runs up to an end that need not be a whole number of words away, or ahead at all.
// call: 64 128 7 8 9 -> 7 8 0 64
// call: 64 129 7 8 9 -> 7 8 9 96
// call: 96 64 7 8 9 -> 0 0 0 0
// call: -64 -32 7 8 9 -> 0 0 0 32
// emits: calldatacopy
    calldataload(32) 0 calldataload(0)      // end target source
head:
    dup3 dup2 lt iszero done jumpi
    dup1 calldataload dup3 mstore
    swap1 32 add swap1 32 add
    jump(head)
done:
    pop 96 mstore
    return(0, 128)
