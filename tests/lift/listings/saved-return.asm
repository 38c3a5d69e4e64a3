// The return address is kept in memory while the routine runs.
// call: 2 -> 8
    calldataload(0) first jump(double)
first:
    second jump(double)
second:
    0 mstore
    return(0, 32)
double:
    0x80 mstore
    dup1 add
    jump(mload(0x80))
