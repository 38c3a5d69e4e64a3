// `outer` is reached only through a pointer, and first from a call that does not suit its arity. It
// calls through a pointer itself, to one of two targets that differ in their results.
// call: -> 5
// storage: 1=9
    mstore(0x80, pair) mstore(0xa0, outer) mstore(0xc0, record) mstore(0xe0, same)
    first 2 3 jump(and(mload(0x80), 0xffffffff))
first:
    second jump(and(mload(0xa0), 0xffffffff))
second:
    0 mstore
    return(0, 32)
pair:
    add swap1 jump
outer:
    back 9 jump(and(mload(0xc0), 0xffffffff))
back:
    jump
record:
    1 sstore jump
same:
    swap1 jump
auxdata: 0xa164736f6c6343000822000a
