// Each result is the next argument. The return labels must not all be pushed at the start.
// call: 0 -> 24
// flags: --disable=inline,inline-single-calls
// omits: (tag_\d+ ){20}
    calldataload(0)
    back0 swap1 jump(next) back0: back1 swap1 jump(next) back1: back2 swap1 jump(next) back2:
    back3 swap1 jump(next) back3: back4 swap1 jump(next) back4: back5 swap1 jump(next) back5:
    back6 swap1 jump(next) back6: back7 swap1 jump(next) back7: back8 swap1 jump(next) back8:
    back9 swap1 jump(next) back9: back10 swap1 jump(next) back10: back11 swap1 jump(next) back11:
    back12 swap1 jump(next) back12: back13 swap1 jump(next) back13: back14 swap1 jump(next) back14:
    back15 swap1 jump(next) back15: back16 swap1 jump(next) back16: back17 swap1 jump(next) back17:
    back18 swap1 jump(next) back18: back19 swap1 jump(next) back19: back20 swap1 jump(next) back20:
    back21 swap1 jump(next) back21: back22 swap1 jump(next) back22: back23 swap1 jump(next) back23:
    0 mstore
    return(0, 32)

next:
    dup1 sload add 1 add swap1 jump
