// A call that writes memory stays before a load, though its result is used after that.
// flags: --disable=inline --disable=inline-single-calls
// call: 5 -> 1
    back jump(write) back:
    mload(calldataload(32))
    swap1 sub 0 mstore
    return(0, 32)
write:
    mstore(0, calldataload(0))
    add(calldataload(0), 1) swap1 jump
