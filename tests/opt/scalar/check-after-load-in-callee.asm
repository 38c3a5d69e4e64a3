// A call that only loads goes once its result is unused, so its caller still checks the argument.
// flags: --disable=inline --disable=inline-single-calls
// call: 64 -> 64
// call: 0x010000000000000000 -> out of gas or revert
    back calldataload(0) jump(peek)
back:
    jumpi(fail, shr(64, calldataload(0)))
    jumpi(use, shr(100, calldataload(0)))
    pop calldataload(0)
use:
    0 mstore
    return(0, 32)
fail:
    revert(0, 0)
peek:
    mload swap1 jump
