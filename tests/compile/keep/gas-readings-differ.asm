// Two readings never merge, in a row or in two calls of one function.
// call: -> 1 1
    gas gas lt 0 mstore
    a jump(meter) a:  b jump(meter) b:  lt 32 mstore
    return(0, 64)
meter:
    gas swap1 jump
