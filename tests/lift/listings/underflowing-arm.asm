// The one arm leaves too little for the code after the call. That is no error: it is never taken.
// call: -> revert 0x51
    pop(memoryguard(0x80))
    back sload(0)
    dup1 one eq one_arm jumpi
    mstore(0, 0x51)
    revert(0, 32)
one_arm:
    pop jump(one)
back:
    sstore stop
one:
    1 swap1 jump
auxdata: 0xa164736f6c6343000822000a
