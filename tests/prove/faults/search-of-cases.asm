// The cases are multiples of 2^40 and of each number up to 16, so no table tells them apart and a search must.
// flags: --runs=100000
// call: 0xaff500000000000 -> 11
// call: 0x15fea00000000000 -> 12
// call: 0x20fdf00000000000 -> 13
// call: 0x2bfd400000000000 -> 14
// call: 0x36fc900000000000 -> 15
// call: 0x41fbe00000000000 -> 16
// call: 0x4cfb300000000000 -> 17
// call: 0x57fa800000000000 -> 18
// call: 0x62f9d00000000000 -> 19
// call: 0x6df9200000000000 -> 20
// call: 0x78f8700000000000 -> 21
// call: 0x83f7c00000000000 -> 22
    calldataload(0)
    11 dup2 0xaff500000000000 eq done jumpi pop
    12 dup2 0x15fea00000000000 eq done jumpi pop
    13 dup2 0x20fdf00000000000 eq done jumpi pop
    14 dup2 0x2bfd400000000000 eq done jumpi pop
    15 dup2 0x36fc900000000000 eq done jumpi pop
    16 dup2 0x41fbe00000000000 eq done jumpi pop
    17 dup2 0x4cfb300000000000 eq done jumpi pop
    18 dup2 0x57fa800000000000 eq done jumpi pop
    19 dup2 0x62f9d00000000000 eq done jumpi pop
    20 dup2 0x6df9200000000000 eq done jumpi pop
    21 dup2 0x78f8700000000000 eq done jumpi pop
    22 dup2 0x83f7c00000000000 eq done jumpi pop
    0
done:
    0 mstore return(0, 32)
