// A loop that copies words becomes MCOPY, but a target just ahead of the source still repeats a word.
// call: 3 0 96 -> 1 2 3 1 2 3 192
// call: 3 0 32 -> 1 1 1 1 0 0 128
// call: 2 32 0 -> 2 3 3 0 0 0 64
// call: 2 0 0 -> 1 2 3 0 0 0 64
// call: 0 -1 -1 -> 1 2 3 0 0 0 -1
// emits: mcopy
    mstore(0, 1) mstore(32, 2) mstore(64, 3)
    calldataload(0) calldataload(64) calldataload(32) 0     // count target source i
head:
    dup4 dup2 lt iszero done jumpi
    dup2 mload dup4 mstore
    swap2 32 add swap2 swap1 32 add swap1 1 add
    jump(head)
done:
    pop pop 192 mstore
    return(0, 224)
