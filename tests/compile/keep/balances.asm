// A balance is read again after a call that moves value.
// call: value=10 -> 10 0 6 4
    mstore(0, selfbalance)
    mstore(32, balance(0xbeef))
    pop(call(gas, 0xbeef, 4, 0, 0, 0, 0))
    mstore(64, selfbalance)
    mstore(96, balance(0xbeef))
    return(0, 128)
