// Each form of access leaves every other word in its place. PC keeps the unit from being lifted.
// call: -> 2 1 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 20
    pop(pc)
    1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20
    swapx(19)
    swap16 swap16
    swapx(18) swapx(18)
    18 caller swap1 1 add swap1 pop dupx
    swap1 swapx(19) swapx(19) swap1
    swapx(20) swapx(19) swapx(20) swapx(20) swapx(19) swapx(20)
    0 mstore 32 mstore 64 mstore 96 mstore 128 mstore 160 mstore 192 mstore 224 mstore 256 mstore 288
    mstore 320 mstore 352 mstore 384 mstore 416 mstore 448 mstore 480 mstore 512 mstore 544 mstore 576
    mstore 608 mstore 640 mstore
    return(0, 672)
