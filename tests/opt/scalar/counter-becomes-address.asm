// The loop steps through addresses, and scales its limit once.
// call: 3 10 20 30 -> 60
// call: 0 -> 0
// emits: xor
// omits: 0x01 add
    calldataload(0) 0 0                 // n total i
loop:
    dup3 dup2 lt iszero done jumpi
    dup1 5 shl 32 add calldataload
    dup3 add swap2 pop
    1 add jump(loop)
done:
    pop 0 mstore
    return(0, 32)
