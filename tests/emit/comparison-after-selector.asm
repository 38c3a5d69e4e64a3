// The block branches on the selector, but its last comparison is of something else.
// call: hex"11223344" 3 ->
// storage: 3=1 4=1 9=0x11223344
// call: 0 ->
// storage: 1=1 2=1 3=1 4=1
    shr(0xe0, calldataload(0))
    dup1 9 sstore
    lt(calldataload(4), 5)
    swap1
    one jumpi
    dup1 1 sstore 2 sstore stop
one:
    dup1 3 sstore 4 sstore stop
