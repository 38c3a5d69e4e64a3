// Two functions fail by the same call of a third, which is made in one place.
// flags: --disable=inline,inline-single-calls,dead-arguments,specialise,outline
// call: 1 1 -> 1
// call: 0 1 -> revert 0x2222222222222222222222222222222222222222222222222222222222222222
// call: 1 0 -> revert 0x2222222222222222222222222222222222222222222222222222222222222222
// omits: 0x2{64}.*0x2{64}
    first_done jump(first)
first_done:
    second_done jump(second)
second_done:
    mstore(0, 1)
    return(0, 32)

first:                              // return
    jumpi(first_passed, calldataload(0))
    first_passed 0x2222222222222222222222222222222222222222222222222222222222222222 jump(fail)
first_passed:
    jump

second:                             // return
    jumpi(second_passed, calldataload(32))
    second_passed 0x2222222222222222222222222222222222222222222222222222222222222222 jump(fail)
second_passed:
    jump

fail:                               // return code
    0 mstore
    revert(0, 32)
