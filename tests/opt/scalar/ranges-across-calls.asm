// Every caller passes a byte and gets a byte back, so neither side checks.
// call: 3 4 -> 7
// flags: --disable=inline,inline-single-calls
// omits: invalid
    first and(calldataload(0), 0xff) jump(helper)
first:
    second and(calldataload(32), 0x7f) jump(helper)
second:
    add
    dup1 0x200 lt never jumpi
    0 mstore
    return(0, 32)
never:
    invalid

helper:                                 // return x
    dup1 0xff lt helper_never jumpi
    dup1 dup1 sstore
    swap1 jump
helper_never:
    invalid
