// After the arm that leaves no result, `descend` would take a return label for its argument. It
// never returns and calls itself, so a copy for each such call would never end.
// call: 3 -> revert 0
    pop(memoryguard(0x80))
    mstore(0x80, count)
    outer inner back mload(0x80)
    dup1 nothing eq nothing_arm jumpi
    dup1 wide eq wide_arm jumpi
    dup1 count eq count_arm jumpi
    invalid
nothing_arm:
    pop jump(nothing)
wide_arm:
    pop jump(wide)
count_arm:
    pop jump(count)
back:
    first dup2 jump(descend)
first:
    pop jump(nothing)
inner:
    jump(nothing)
outer:
    stop
nothing:
    jump
wide:
    pop jump
count:
    calldataload(0) swap1 jump
descend:
    lt(sload(0), 2) iszero bottom jumpi
    sstore(0, add(sload(0), 1))
    again dup2 jump(descend)
again:
bottom:
    mstore(0, 0)
    revert(0, 32)
auxdata: 0xa164736f6c6343000822000a
