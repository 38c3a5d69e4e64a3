// A banned opcode does not run before an earlier check, be that in line or in a function.
// flags: --disable=inline --disable=inline-single-calls
// call: 1 0 -> revert
// call: 0 1 -> revert
// call: 0 0 -> 0
    jumpi(fail, calldataload(0))
    jumpi(fail, iszero(number))
    jumpi(fail, iszero(origin))
    sload(0)
    back calldataload(32) jump(require_zero) back:
    dup1 balance swap1 blockhash mul
    0 mstore return(0, 32)
require_zero:
    fail jumpi jump
fail:
    revert(0, 0)
