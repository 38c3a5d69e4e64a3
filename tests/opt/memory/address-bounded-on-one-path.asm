// One arm of a branch knows that an address is high. That says nothing before it, or after the join.
// call: 0x20 0x20 -> 5 7
// call: 0x100 0x20 -> 0 6
    unsafeasm
    and(calldataload(0), 0xfff)
    5 dup2 mstore
    mload(0x20)
    dup2 0x100 gt low jumpi
    6 dup3 mstore
    jump(joined)
low:
    log0(0, 0)
    6 dup3 mstore
joined:
    mstore(0x20, 7)
    dup2 mload
    0x20 mstore 0 mstore
    return(0, 0x40)
