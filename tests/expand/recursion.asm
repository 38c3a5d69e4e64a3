// An expansion holds no word across a call: 55 levels of 18 words nearly fill the stack.
// call: 55 -> 1540
    verbatimbytecode_5f50
    unsafeasm
    done calldataload(0) sum jump
done:
    0 mstore return(0, 32)
sum:
    jumpi(deeper, dup1) swap1 jump
deeper:
    0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
    back 1 dupx(19) sub sum jump
back:
    dupx(18) add swapx(17)
    pop pop pop pop pop pop pop pop pop pop pop pop pop pop pop pop pop
    swap1 jump
