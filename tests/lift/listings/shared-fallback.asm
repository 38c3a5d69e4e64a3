// The code at `fallback` makes calls, and is reached with and without the selector on the stack.
// call: -> 42
// call: 2 -> 42
// call: 1 -> 1
    jumpi(fallback, iszero(calldatasize))
    calldataload(0)
    dup1 1 eq known jumpi
fallback:
    done 21 jump(double)
done:
known:
    0 mstore
    return(0, 32)
double:
    dup1 add swap1 jump
