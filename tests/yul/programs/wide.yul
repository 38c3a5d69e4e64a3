// Twenty parameters and results, in a recursive function, in an object with no guard.
// solc: fails
// call: 3 -> 3 22 2 0x99
{
    function rotate(n, a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15,
        a16, a17, a18, a19) -> r0, r1, r2, r3, r4, r5, r6, r7, r8, r9, r10, r11, r12, r13, r14, r15,
        r16, r17, r18, r19 {
        if n {
            a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15, a16, a17, a18, a19 :=
                rotate(sub(n, 1), a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15, a16,
                a17, a18, a19, a0)
        }
        r0 := a0 r1 := a1 r2 := a2 r3 := a3 r4 := a4 r5 := a5 r6 := a6 r7 := a7 r8 := a8 r9 := a9
        r10 := a10 r11 := a11 r12 := a12 r13 := a13 r14 := a14 r15 := a15 r16 := a16 r17 := a17
        r18 := a18 r19 := a19
    }
    mstore(96, 0x99)
    let v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19
        := rotate(calldataload(0), 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18,
        19)
    mstore(0, v0) mstore(32, add(v16, v0)) mstore(64, v19)
    return(0, 128)
}
