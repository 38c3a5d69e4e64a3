// This looks like the fork's call through a pointer, but nothing says that solc wrote it: the target
// returns to the label under the one that follows.
// call: -> 5
    mstore(0x80, target)
    away back mload(0x80)
    dup1 target eq arm jumpi
    invalid
arm:
    pop jump(target)
back:
    invalid
target:
    pop jump
away:
    mstore(0, 5)
    return(0, 32)
