// ZeroFunctionSelector: short call data reads as a selector padded with zeros, and must still go
// to the fallback, however the dispatch is arranged.
// call: -> 99
// call: hex"000000" -> 99
// call: hex"00000000" -> 10
// call: hex"11" -> 99
// call: hex"11000000" -> 11
// call: hex"55000000" -> 15
// call: hex"55000001" -> 99
    jumpi(fallback, lt(calldatasize, 4))
    shr(224, calldataload(0))
    dup1 0 eq f0 jumpi
    dup1 0x11000000 eq f1 jumpi
    dup1 0x22000000 eq f2 jumpi
    dup1 0x33000000 eq f3 jumpi
    dup1 0x44000000 eq f4 jumpi
    dup1 0x55000000 eq f5 jumpi
fallback:
    mstore(0, 99) return(0, 32)
f0: mstore(0, 10) return(0, 32)
f1: mstore(0, 11) return(0, 32)
f2: mstore(0, 12) return(0, 32)
f3: mstore(0, 13) return(0, 32)
f4: mstore(0, 14) return(0, 32)
f5: mstore(0, 15) return(0, 32)
