// Stock solc's `try`: failure and success meet at different heights, and a branch parts them.
// call: 0 -> 7
// call: 1 -> 42
    done calldataload(0) jump(attempt)
done:
    0 mstore
    return(0, 32)
attempt:
    dup1 iszero joined jumpi
    pop 42 1
joined:
    succeeded jumpi
    7
succeeded:
    swap1 jump
