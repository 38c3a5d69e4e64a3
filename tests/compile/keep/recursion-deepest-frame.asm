// The input reaches exactly 1,024 words, and a level can hold no fewer. So the deepest frame, and the
// function that it calls, may not keep what they load for its next use.
// call: 510 0 -> 130305
// call: 510 1 -> 260610
    mstore(0x40, memoryguard(0x80))
    done calldataload(0) jump(descend)
done:
    mstore(0, sload(0)) return(0, 32)

descend:                            // return label, n
    dup1 step jumpi
    pop
    jumpi(by_call, calldataload(32))
    sstore(6, add(sload(1), sload(2))) sstore(7, add(sload(3), sload(4)))
    sstore(8, add(sload(5), sload(1))) sstore(9, add(sload(2), sload(3)))
    sstore(10, add(sload(4), sload(5)))
    jump
by_call:
    left jump(leaf)
left:
    jump
step:
    back 1 dup3 sub jump(descend)
back:
    sload(0) add 0 sstore jump

leaf:
    sstore(6, xor(sload(1), sload(2))) sstore(7, xor(sload(3), sload(4)))
    sstore(8, xor(sload(5), sload(1))) sstore(9, xor(sload(2), sload(3)))
    sstore(10, xor(sload(4), sload(5)))
    jump
