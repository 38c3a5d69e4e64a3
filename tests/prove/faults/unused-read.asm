// A read that only a dropped branch used goes too, and so shows nothing of its address.
// call: 5 0xa0 -> 0xa0
// call: 0x10000000000000000 -> out of gas or revert 0
    mstore(0x40, 0x80)
    mload(calldataload(0))
    jumpi(far, gt(calldataload(0), 0xffffffffffffffff))
    mstore(0x40, calldataload(32))
    jumpi(full, gt(mload(0x40), 0xfff))
    return(0x40, 32)
far:
    0 mstore revert(0, 32)
full:
    invalid
