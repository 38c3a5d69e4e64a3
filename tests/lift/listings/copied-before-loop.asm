// `either` is copied, as it leaves one word or two. Its return goes backwards, and is followed by a
// label that is on the stack. That makes it neither a call nor the end of a loop.
// call: ->
// storage: 1=1
    pop(memoryguard(0x80))
    mstore(0x80, tally)
    tally first mload(0x80)
    dup1 tally eq first_arm jumpi
    invalid
first_arm:
    pop jump(tally)
first:
    back 0 jump(either)
back:
    pop second mload(0x80)
    dup1 tally eq second_arm jumpi
    invalid
second_arm:
    pop jump(tally)
second:
    sstore(1, sub(sload(0), 1)) sstore(0, 0)
    stop
either:
    dup1 two jumpi
    jump(out)
two:
    dup1 swap2 jump
out:
    swap1 jump
tally:
    sstore(0, add(sload(0), 1)) jump
auxdata: 0xa164736f6c6343000822000a
