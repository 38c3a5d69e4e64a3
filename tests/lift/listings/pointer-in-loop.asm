// Nothing after the loop shows how many words the call leaves, and one arm would add a word on
// each turn.
// call: 3 ->
// storage: 0=6
    pop(memoryguard(0x80))
    mstore(0x80, tally)
    calldataload(0)
turn:
    dup1 iszero out jumpi
    back dup2 mload(0x80)
    dup1 pair eq pair_arm jumpi
    dup1 tally eq tally_arm jumpi
    invalid
pair_arm:
    pop jump(pair)
tally_arm:
    pop jump(tally)
back:
    pop 1 swap1 sub
    jump(turn)
out:
    stop
tally:
    sload(0) add dup1 0 sstore swap1 jump
pair:
    dup1 swap2 jump
auxdata: 0xa164736f6c6343000822000a
