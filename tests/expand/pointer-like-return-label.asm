// solc's optimiser has merged an empty function with the block that `outer` returns to, and pushes
// that label once for both. Its source range is the call's, yet the upper copy is an argument.
// call: ->
// storage: 0=7
    /* "a":0:99 */ mstore(0x80, outer)
    /* "a":10:14 */ done jump(and(mload(0x80), 0xffffffff))
    /* "a":10:14 */ done:
    /* "a":15:19 */ stop
    /* "a":20:40 */ outer:
    /* "a":30:36 */ empty 7 dup2 apply jump // in
    /* "a":30:36 */ empty:
    /* "a":20:40 */ jump // out
    /* "a":50:80 */ apply:
    /* "a":60:63 */ applied dup2 0xffffffff and jump // in
    /* "a":60:63 */ applied:
    /* "a":64:70 */ pop 0 sstore
    /* "a":50:80 */ jump // out
