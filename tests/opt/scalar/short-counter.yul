// A uint8 counter needs no mask below a uint8 limit. Below a wider one it wraps, and so it does if it
// starts dirty.
// call: 0 0 0 -> 0 0 0
// call: 255 255 250 -> 255 255 255
// call: 0x103 256 0x1fe -> 3 300 511
{
    let i := 0
    for {} lt(and(i, 0xff), and(calldataload(0), 0xff)) { i := add(i, 1) } { sstore(0, i) }
    mstore(0, and(i, 0xff))
    let j := 0
    let wide := and(calldataload(32), 0x1ff)
    for {} lt(and(j, 0xff), wide) { j := add(j, 1) } { if eq(j, 300) { break } }
    mstore(32, j)
    let k := calldataload(64)
    if k { for {} lt(and(k, 0xff), 0xff) { k := add(k, 1) } { sstore(1, shr(8, k)) } }
    mstore(64, k)
    return(0, 96)
}
