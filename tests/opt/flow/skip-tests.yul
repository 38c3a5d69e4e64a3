// Rows of tests, for words on each side of the middle threshold. The thresholds are signed, so a
// negative word passes them all by, but not by the comparison that skips.
// call: 0 -> 0 1
// call: 63 -> 482 8660
// call: 64 -> 482 9
// call: 199 -> 28997 2962
// call: 200 -> 200 442
// call: 4095 -> 47195297 10699776686
// call: 4096 -> 47195297 1
// call: 19999 -> 2113910297 2122862
// call: -1 -> 0 10699776686
// emits: 0x00 calldataload 0xc8 dup2 lt.*0x40 dup. lt
{
    let x := calldataload(0)
    let sum := 0
    if iszero(slt(x, 10000)) { x := sub(x, 10000) sum := add(mul(sum, 3), 10000) }
    if iszero(slt(x, 5000)) { x := sub(x, 5000) sum := add(mul(sum, 3), 5000) }
    if iszero(slt(x, 2000)) { x := sub(x, 2000) sum := add(mul(sum, 3), 2000) }
    if iszero(slt(x, 1000)) { x := sub(x, 1000) sum := add(mul(sum, 3), 1000) }
    if iszero(slt(x, 500)) { x := sub(x, 500) sum := add(mul(sum, 3), 500) }
    if iszero(slt(x, 200)) { x := sub(x, 200) sum := add(mul(sum, 3), 200) }
    if iszero(slt(x, 100)) { x := sub(x, 100) sum := add(mul(sum, 3), 100) }
    if iszero(slt(x, 50)) { x := sub(x, 50) sum := add(mul(sum, 3), 50) }
    if iszero(slt(x, 20)) { x := sub(x, 20) sum := add(mul(sum, 3), 20) }
    if iszero(slt(x, 10)) { x := sub(x, 10) sum := add(mul(sum, 3), 10) }
    if iszero(slt(x, 5)) { x := sub(x, 5) sum := add(mul(sum, 3), 5) }
    if iszero(slt(x, 2)) { x := sub(x, 2) sum := add(mul(sum, 3), 2) }
    mstore(0, sum)

    let bits := calldataload(0)
    let product := 1
    if and(bits, 1) { product := add(mul(product, 2), 1) }
    if and(bits, 2) { product := add(mul(product, 3), 1) }
    if and(bits, 4) { product := add(mul(product, 4), 1) }
    if and(bits, 8) { product := add(mul(product, 5), 1) }
    if and(bits, 16) { product := add(mul(product, 6), 1) }
    if and(bits, 32) { product := add(mul(product, 7), 1) }
    if and(bits, 64) { product := add(mul(product, 8), 1) }
    if and(bits, 128) { product := add(mul(product, 9), 1) }
    if and(bits, 256) { product := add(mul(product, 10), 1) }
    if and(bits, 512) { product := add(mul(product, 11), 1) }
    if and(bits, 1024) { product := add(mul(product, 12), 1) }
    if and(bits, 2048) { product := add(mul(product, 13), 1) }
    mstore(32, product)
    return(0, 64)
}
