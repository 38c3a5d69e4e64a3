// An error at an unknown address is built at 0 too, but still runs out of gas if that is far out.
// call: 0x80 7 -> revert hex"12345678" 7
// call: 0x1c 7 -> revert hex"12345678" 7
// call: 0x10000000000 7 -> out of gas
// call: -4 7 -> out of gas
// emits: revert\(0x1c, 0x24\)|0x24 0x1c revert
    mstore(calldataload(0), shl(224, 0x12345678))
    mstore(add(calldataload(0), 4), calldataload(32))
    revert(calldataload(0), 0x24)
