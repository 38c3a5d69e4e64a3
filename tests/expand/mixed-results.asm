// The targets of two pointers take one argument each, and leave one result and none.
// call: 3 -> 24
// storage: 5=12
    mstore(0x80, double) mstore(0xa0, record)
    done calldataload(0) jump(run)
done:
    0 mstore
    return(0, 32)
run:                                // return x
    3                               // return x turns
turn:
    recorded dup3 jump(and(mload(0xa0), 0xffffffff))
recorded:
    doubled dup3 jump(and(mload(0x80), 0xffffffff))
doubled:
    swap2 pop
    1 swap1 sub
    dup1 turn jumpi
    pop swap1 jump
double:
    dup1 add swap1 jump
record:
    5 sstore jump
auxdata: 0xa164736f6c6343000822000a
