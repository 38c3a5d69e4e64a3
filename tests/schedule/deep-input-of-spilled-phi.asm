// At reach 4 the loop's one phi is spilled. Its next value lies fifth from the top and is still
// needed, so a SWAP would reach it but the DUP does not.
// call: 1 -> 15
// storage: 10=7 11=50 12=7
// call: 2 -> 15
// storage: 10=1 11=50 12=1
    mstore(0x40, memoryguard(0x80))
    sstore(9, calldataload(0))
    add(sload(1), 1)
busy:                               // enough uses that it does not follow the phi into a slot
    dup1 0 mstore dup1 0 mstore dup1 0 mstore dup1 0 mstore
    jumpi(busy, sload(8))
    add(sload(2), 2) add(sload(3), 3) add(sload(4), 4) add(sload(5), 5)
    7
trip:
    jumpi(done, iszero(sload(9)))
    add(sload(1), 11) add(sload(2), 12) add(sload(3), 13) add(sload(4), 14)
    dup4 0 mstore dup3 0 mstore dup2 0 mstore dup1 0 mstore
    dup5 10 sstore
    dup4 0 mstore dup3 0 mstore dup2 0 mstore dup1 0 mstore
    add add add 11 sstore
    12 sstore dup5
    sstore(9, sub(sload(9), 1)) jump(trip)
done:
    pop add add add add 0 mstore
    return(0, 32)
