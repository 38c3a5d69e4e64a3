// Paths that end alike from a call or an ISZERO on, but differ in the opcode just before it.
// flags: --runs=1
// call: 0 -> 1 0x1122334455667788
// call: 1 -> 1 0x1122334455667788
// call: 2 -> 1 0x8877665544332211
// call: 3 -> 1 0x8877665544332211
    jumpi(callback, iszero(calldatasize))
    jumpi(stipend, eq(calldataload(0), 1))
    jumpi(code, eq(calldataload(0), 2))
    jumpi(slot, eq(calldataload(0), 3))
    mstore(0, call(gas, address, 0, 0, 0, 0, 0)) mstore(32, 0x1122334455667788) return(0, 64)
stipend:
    mstore(0, call(9000, address, 0, 0, 0, 0, 0)) mstore(32, 0x1122334455667788) return(0, 64)
code:
    mstore(0, iszero(extcodesize(caller))) mstore(32, 0x8877665544332211) return(0, 64)
slot:
    mstore(0, iszero(sload(caller))) mstore(32, 0x8877665544332211) return(0, 64)
callback:
    stop
