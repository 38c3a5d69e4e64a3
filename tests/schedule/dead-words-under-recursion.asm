// The input drops its arguments before it calls itself, holds one word a level, and so reaches a
// depth of 1000. The output may not leave them lying under the call.
// call: 1000 -> 1006
    mstore(0x40, memoryguard(0x80))
    done sload(1) sload(2) sload(3) calldataload(0) jump(descend)
done:
    0 mstore return(0, 32)

descend:                            // return label, a, b, c, n
    dup1 step jumpi
    add add add swap1 jump
step:
    swap3 pop pop pop
    back swap1 add(sload(1), 1) swap1 add(sload(2), 2) swap1 add(sload(3), 3) swap1
    1 swap1 sub jump(descend)
back:
    1 add swap1 jump
