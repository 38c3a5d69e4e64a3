// The crowd after the loop takes `c` off the stack, so the next round's loop has no CALLDATALOAD,
// and the steps that A* found for the first do not fit it.
// flags: --disable=hoist
// solc: fails
// call: hex"00000000" 7 ->
// storage: 1=7 2=1 13=7 104=7 111=1 118=7
{
    mstore(64, memoryguard(128)) let v0 := sload(0) let v1 := sload(1) let v2 := sload(2)
    let v3 := sload(3) let v4 := sload(4) let v5 := sload(5) let v6 := sload(6) let v7 := sload(7)
    let v8 := sload(8) let v9 := sload(9) let v10 := sload(10) let a := 0 let b := 1 let c := 0
    let i := 0
    for {} 1 {} {
        tstore(i, a) c := calldataload(4) a := or(sub(b, b), or(c, c)) b := add(b, v4)
        b := xor(b, v9) b := xor(b, v10) i := add(i, 1) if gt(i, v10) { break }
    }
    let w0 := tload(0) let w1 := tload(1) let w2 := tload(2) let w3 := tload(3) let w4 := tload(4)
    sstore(0, v6) sstore(1, a) sstore(2, b) sstore(3, v8) sstore(4, v9) sstore(5, v1) sstore(6, v2)
    sstore(7, w2) sstore(8, v4) sstore(9, v7) sstore(10, v5) sstore(11, w3) sstore(12, w0)
    sstore(13, c) sstore(14, w4) sstore(15, v3) sstore(16, v10) sstore(17, w1) sstore(18, v0)
    sstore(100, v6) sstore(101, v2) sstore(102, v5) sstore(103, v8) sstore(104, a) sstore(105, v3)
    sstore(106, v4) sstore(107, w4) sstore(108, w0) sstore(109, v0) sstore(110, w1) sstore(111, b)
    sstore(112, v10) sstore(113, v7) sstore(114, w2) sstore(115, v9) sstore(116, w3) sstore(117, v1)
    sstore(118, c)
}
