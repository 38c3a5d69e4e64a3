// As in stock solc's optimised code, the label after the second call is not its return label but a
// pointer that lies on the stack. `step` may take no argument or one, so nothing shows that `back`
// is the return address.
// call: 1 ->
// storage: 0=1
    /* "a":0:99 */ mstore(0x80, step) mstore(0xa0, one)
    /* "a":10:14 */ step
    /* "a":15:19 */ calldataload(0) other jumpi
    /* "a":20:23 */ back jump(and(mload(0x80), 0xffffffff))
    /* "a":20:23 */ back:
    /* "a":24:29 */ stop
other:
    /* "a":30:33 */ back jump(and(mload(0x80), 0xffffffff))
    /* "a":40:60 */ step:
    /* "a":50:53 */ counted jump(and(mload(0xa0), 0xffffffff))
    /* "a":50:53 */ counted:
    /* "a":40:60 */ pop jump
    /* "a":70:90 */ one:
    sstore(0, 1) 1 swap1 jump

// A loop and a copy of its body, which the optimiser leaves apart.
spin: jump(spin)
copy: jump(spin)
    copy
