// `step` calls a pointer that was never set, and would drop two results. The only arm there leaves
// one, and after it `step` would seem to take an argument. It takes none, and must still be called.
// call: -> revert 0x51
    pop(memoryguard(0x80))
    mstore(0x80, step)
    done mload(0x80)
    dup1 step eq step_arm jumpi
    invalid
step_arm:
    pop jump(step)
done:
    stop
step:
    back 1 sload(0)
    dup1 next eq next_arm jumpi
    mstore(0, 0x51)
    revert(0, 32)
next_arm:
    pop jump(next)
back:
    pop pop jump
next:
    1 add swap1 jump
auxdata: 0xa164736f6c6343000822000a
