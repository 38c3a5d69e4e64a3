// A limit whose product with the stride wraps must not shorten the loop, be the stride 10 or 32.
// call: 3 0 -> 30 0
// call: 0 3 -> 0 96
// call: 0 0 -> 0 0
// call: 0x8000000000000000000000000000000000000000000000000000000000000001 0 -> out of gas
// call: 0x8000000000000000000000000000000000000000000000000000000000000000 0 -> out of gas
// call: 0 0x0800000000000000000000000000000000000000000000000000000000000002 -> out of gas
// call: 0 -1 -> out of gas
// omits: \blt\b|\bgt\b
    calldataload(0) 0 0                 // limit total i
tens:
    dup3 dup2 lt iszero tens_done jumpi
    swap1 dup2 10 mul add swap1
    1 add jump(tens)
tens_done:
    pop 0 mstore pop
    calldataload(32) 0 0
words:
    dup3 dup2 lt iszero words_done jumpi
    swap1 dup2 5 shl add swap1
    1 add jump(words)
words_done:
    pop 32 mstore
    return(0, 64)
