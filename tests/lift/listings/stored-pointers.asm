// A jump to a value from storage calls the stored function. `pair` takes other arguments.
// call: 0 7 -> 14
// call: 1 7 -> 49
// call: 2 7 -> revert
    sstore(0, double) sstore(1, square) sstore(9, pair)
    done calldataload(32)
    jump(and(sload(calldataload(0)), 0xffffffff))
done:
    0 mstore
    return(0, 32)
double:
    dup1 add swap1 jump
square:
    dup1 mul swap1 jump
pair:
    add swap1 jump
auxdata: 0xa164736f6c6343000822000a
