// solc's optimiser has merged the ends of two calls. For one, `tail` is the return address; for the
// other it is a pointer that is passed, and the source ranges tell only of the first.
// call: 0 ->
// storage: 0=1
// call: 1 ->
// storage: 0=2
    /* "a":0:99 */ mstore(0x80, plain) mstore(0xa0, taking)
    /* "a":10:14 */ jumpi(second, calldataload(0)) mstore(0xc0, mload(0x80))
    /* "a":15:19 */ done jump(shared)
    /* "a":20:29 */ second: mstore(0xc0, mload(0xa0))
    /* "a":30:34 */ done jump(shared)
    /* "a":15:19 */ done: stop
    /* "a":40:44 */ shared: tail jump(and(mload(0xc0), 0xffffffff))
    /* "a":40:44 */ tail:
    /* "a":45:49 */ jump
    /* "a":50:59 */ plain: sstore(0, 1) jump
    /* "a":60:69 */ taking: pop sstore(0, 2) jump
