// `twice` is a wrong target of the first call, and would multiply the pointer that `same` returns.
// call: -> 42
    mstore(0x80, same) mstore(0xa0, twice)
    got twice jump(and(mload(0x80), 0xffffffff))
got:
    done 21 dup3 0xffffffff and jump
done:
    0 mstore
    return(0, 32)
same:
    swap1 jump
twice:
    dup1 add swap1 jump
auxdata: 0xa164736f6c6343000822000a
