// Many computed calls with many targets share one function that compares.
// call: 0 -> 0
// call: 32 -> 16
// call: 480 -> 240
// call: 512 -> revert
    mstore(0, add0) mstore(32, add1) mstore(64, add2) mstore(96, add3)
    mstore(128, add4) mstore(160, add5) mstore(192, add6) mstore(224, add7)
    mstore(256, add8) mstore(288, add9) mstore(320, add10) mstore(352, add11)
    mstore(384, add12) mstore(416, add13) mstore(448, add14) mstore(480, add15)
    mload(calldataload(0)) 0
    back0 swap1 dup3 jump back0:
    back1 swap1 dup3 jump back1:
    back2 swap1 dup3 jump back2:
    back3 swap1 dup3 jump back3:
    back4 swap1 dup3 jump back4:
    back5 swap1 dup3 jump back5:
    back6 swap1 dup3 jump back6:
    back7 swap1 dup3 jump back7:
    back8 swap1 dup3 jump back8:
    back9 swap1 dup3 jump back9:
    back10 swap1 dup3 jump back10:
    back11 swap1 dup3 jump back11:
    back12 swap1 dup3 jump back12:
    back13 swap1 dup3 jump back13:
    back14 swap1 dup3 jump back14:
    back15 swap1 dup3 jump back15:
    0 mstore
    return(0, 32)
add0: 0 add swap1 jump
add1: 1 add swap1 jump
add2: 2 add swap1 jump
add3: 3 add swap1 jump
add4: 4 add swap1 jump
add5: 5 add swap1 jump
add6: 6 add swap1 jump
add7: 7 add swap1 jump
add8: 8 add swap1 jump
add9: 9 add swap1 jump
add10: 10 add swap1 jump
add11: 11 add swap1 jump
add12: 12 add swap1 jump
add13: 13 add swap1 jump
add14: 14 add swap1 jump
add15: 15 add swap1 jump
