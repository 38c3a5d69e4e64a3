// Each form of choice, on conditions that are 0, 1 and neither.
// call: 0 5 -> 9 0 5 5 0 5
// call: 1 5 -> 4 5 12 0 1 2
// call: 6 5 -> 4 5 12 0 1 2
// call: -1 20 -> 4 20 27 0 1 10
// call: 0 20 -> 9 0 20 20 1 20
// omits: jumpi
    4 jumpi(numbers, calldataload(0)) pop 9
numbers:
    0 mstore
    calldataload(32) jumpi(scaled, add(calldataload(0), sload(3))) pop 0
scaled:
    32 mstore
    calldataload(32) jumpi(stepped, iszero(lt(0, add(calldataload(0), sload(0))))) 7 add
stepped:
    64 mstore
    0 jumpi(inverse, add(calldataload(0), sload(4))) pop calldataload(32)
inverse:
    96 mstore
    1 jumpi(either, lt(0, add(calldataload(0), sload(1)))) pop gt(calldataload(32), 10)
either:
    128 mstore
    calldataload(32) jumpi(shifted, iszero(lt(sload(2), calldataload(0)))) 1 shr
shifted:
    160 mstore
    return(0, 192)
