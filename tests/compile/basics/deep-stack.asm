// Eighteen live values, read and replaced from beyond the reach of DUP16.
// call: 100 -> 2053
// call: -1 -> 134
    mstore(0x40, memoryguard(0x80))
    calldataload(0)
    dup1 1 add  dup1 1 add  dup1 1 add  dup1 1 add  dup1 1 add  dup1 1 add
    dup1 1 add  dup1 1 add  dup1 1 add  dup1 1 add  dup1 1 add  dup1 1 add
    dup1 1 add  dup1 1 add  dup1 1 add  dup1 1 add  dup1 1 add
    dupx(18) 2 mul swapx(18) pop
    add add add add add add add add add add add add add add add add add
    0 mstore
    return(0, 32)
