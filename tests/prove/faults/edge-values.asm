// Operations whose rules hold only but for some operand, on that operand.
// call: 0 -1 -> 1 0 -1 -2 0xf
    mstore(0, exp(0, calldataload(0)))
    calldataload(32) or(calldataload(0), 2)             // x, y
    dup2 dup2 dup2 mul div eq swap1 iszero or 32 mstore
    mstore(64, sar(and(add(calldatasize, 4), 7), calldataload(32)))
    mstore(96, smod(sub(0, 7), 5))
    mstore8(159, shr(4, and(calldataload(32), 0xff)))
    return(0, 160)
