// What each trip adds depends on the counter, so the loop stays.
// call: 0 -> 0
// call: 4 -> 18
    0 0
again:
    jumpi(done, iszero(lt(dup2, calldataload(0))))
    swap1 mul(dup3, 3) add swap1
    1 add
    jump(again)
done:
    pop 0 mstore
    return(0, 32)
