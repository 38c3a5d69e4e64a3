// ((x + 5) * 31 + (y - 9)) * 4 - (z + 1) adds one number, 583, whatever wraps on the way.
// call: 0 0 0 -> 583
// call: 1 2 3 -> 712
// call: -5 9 -1 -> 0
// call: -1 -1 -1 -> 456
// emits: 0x0247
    mstore(0, sub(mul(add(mul(add(calldataload(0), 5), 31), sub(calldataload(32), 9)), 4),
                  add(calldataload(64), 1)))
    return(0, 32)
