// Once its argument is known the helper always fails, and what follows its call goes.
// call: 0 -> 0
// call: 1 -> revert
// omits: sstore
    jumpi(doomed, calldataload(0))
    return(0, 32)
doomed:
    after 0 jump(require)
after:
    sstore(0, 1)
    stop

require:                            // return condition
    fine jumpi
    revert(0, 0)
fine:
    jump
