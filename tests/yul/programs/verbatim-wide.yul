// More inputs and outputs than any DUP reaches. The bytes add the first two inputs.
// solc: fails
// call: 100 -> 119 201 110 100
{
    mstore(64, memoryguard(128))
    let x := calldataload(0)
    let r0, r1, r2, r3, r4, r5, r6, r7, r8, r9, r10, r11, r12, r13, r14, r15, r16, r17, r18 :=
        verbatim_20i_19o(hex"01", add(x, 0), add(x, 1), add(x, 2), add(x, 3), add(x, 4), add(x, 5),
        add(x, 6), add(x, 7), add(x, 8), add(x, 9), add(x, 10), add(x, 11), add(x, 12), add(x, 13),
        add(x, 14), add(x, 15), add(x, 16), add(x, 17), add(x, 18), add(x, 19))
    let out := mload(64)
    mstore(out, r0) mstore(add(out, 32), r18) mstore(add(out, 64), r9) mstore(add(out, 96), x)
    return(out, 128)
}
