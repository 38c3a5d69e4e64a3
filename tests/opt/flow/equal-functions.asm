// Two of three helpers are equal; the third differs in one constant and must stay apart.
// flags: --runs=1
// call: 1 2 -> 0x1234567891 0x1234567892 0x1234567891 0x1234567892 0x1234567892 0x1234567893
// omits: 0x1234567890.*0x1234567890
// emits: 0x1234567891
    a calldataload(0) jump(first)
a:  0 mstore
    b calldataload(32) jump(first)
b:  32 mstore
    c calldataload(0) jump(second)
c:  64 mstore
    d calldataload(32) jump(second)
d:  96 mstore
    e calldataload(0) jump(third)
e:  128 mstore
    f calldataload(32) jump(third)
f:  160 mstore
    return(0, 192)

first:
    dup1 sload dup2 tload or dup2 balance or dup2 extcodesize or add 0x1234567890 add swap1 jump
second:
    dup1 sload dup2 tload or dup2 balance or dup2 extcodesize or add 0x1234567890 add swap1 jump
third:
    dup1 sload dup2 tload or dup2 balance or dup2 extcodesize or add 0x1234567891 add swap1 jump
