// Stock solc drops the end of a function that loops for ever, so the loop's jump stands right before
// the next function, whose label is on the stack. That is no call.
// call: -> 3
    mstore(0x80, spin)
    never jump(and(mload(0x80), 0xffffffff))
never:
    invalid
spin:
    0 increment
turn:
    counted dup3 dup3 0xffffffff and jump
counted:
    swap2 pop
    dup2 3 eq out jumpi
    jump(turn)
increment:
    1 add swap1 jump
out:
    pop 0 mstore
    return(0, 32)
auxdata: 0xa164736f6c6343000822000a
