// In a unit that is relocated, the addresses of a call are moved before its GAS.
// call: 1 2 3 4 -> 4 14
    unsafeasm
    jumpi(callback, lt(calldatasize, 32))
    add(sload(0), calldataload(0)) add(sload(1), calldataload(32))
    add(sload(2), calldataload(64)) add(sload(3), calldataload(96))
    dup1 dup3 dup5 dup7 0 address gas call
    dup2 dup6 dup5 dup7 0 address gas callcode add
    dup5 dup5 dup5 dup5 address gas delegatecall add
    dup3 dup3 dup7 dup7 address gas staticcall add
    dup1 0 mstore
    add add add add 32 mstore
    return(0, 64)
callback:
    stop
