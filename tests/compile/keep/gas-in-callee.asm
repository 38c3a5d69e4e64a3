// The readings are inside a function, and the work is a load, an EXP, and a call with no effect.
// flags: --disable=inline --disable=inline-single-calls
// call: 1 -1 -> 1 1 1 2
    a jump(meter) a:  sload(calldataload(0))  b jump(meter) b:
    swap1 swap2 sub 2000 lt 0 mstore
    c jump(meter) c:  exp(calldataload(0), calldataload(32))  d jump(meter) d:
    swap1 swap2 sub 1600 lt 32 mstore
    e jump(meter) e:  f calldataload(32) jump(power) f:  g jump(meter) g:
    swap1 swap2 sub 1600 lt 64 mstore
    add add 96 mstore
    return(0, 128)
meter:
    gas swap1 jump
power:
    calldataload(0) exp swap1 jump
