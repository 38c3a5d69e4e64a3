// Gas bounds the sizes of data and code, but not amounts of ether.
// call: value=0x30000000000000005 -> 3 3 3
    mstore(0, shr(64, callvalue))
    mstore(32, shr(64, selfbalance))
    mstore(64, shr(64, balance(address)))
    return(0, 96)
