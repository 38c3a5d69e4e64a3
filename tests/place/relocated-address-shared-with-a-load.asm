// The store to a field vouches for the object's start only if its own address checks that. Here it
// could share the address of an earlier load, which does not. The next store must not wrap into the region.
// flags: --disable=gather-offsets,split-live-ranges
// call: 0x20 -> 171
// call: -32 -> out of gas
    unsafeasm
    add(sload(1), 1) add(sload(2), 2) add(sload(3), 3) add(sload(4), 4) add(sload(5), 5) add(sload(6), 6)
    add(sload(7), 7) add(sload(8), 8) add(sload(9), 9) add(sload(10), 10) add(sload(11), 11) add(sload(12), 12)
    add(sload(13), 13) add(sload(14), 14) add(sload(15), 15) add(sload(16), 16) add(sload(17), 17) add(sload(18), 18)
    sstore(and(calldatasize, 0xff), 0)
    calldataload(0)
    dup1 32 add
    dup1 mload failure jumpi
    calldatasize swap1 mstore
    dup1 callvalue swap1 mstore
    sstore(calldatasize, 0) pop
    dupx(18) sstore(calldatasize, 0) dupx(18) xor 3 xor add
    add add add add add add add add add add add add add add add add add
    0 mstore
    return(0, 0x20)
failure:
    revert(0, 0)
