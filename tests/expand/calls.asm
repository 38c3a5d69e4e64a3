// Both ranges of a call move, also where one address is out of reach, and GAS stays before its call.
// call: 7 -> 7 7 7 7 1
// emits: gas call .* gas staticcall .* extcodesize iszero
    pop(pc)
    1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20
    mstore(0, calldataload(0))
    pop(call(gas, 4, 0, 0, 32, 32, 32))
    pop(call(100000, 4, 0, 32, 32, 64, 32))
    32 96 32 64 4 gas unsafeasm staticcall pop
    pop(iszero(extcodesize(caller)))
    dupx(20) 128 mstore
    return(0, 160)
