// An unused load or hash may go, so it cannot stand in for the check of its operand.
// call: 64 64 64 -> 192
// call: 0x010000000000000000 0 0 -> out of gas or revert 1
// call: 0 0x010000000000000000 0 -> out of gas or revert 2
// call: 0 0 0x010000000000000000 -> out of gas or revert 3
    mload(calldataload(0))
    keccak256(0, calldataload(32)) add
    keccak256(calldataload(64), 32) add     // used only where a failed check would lead
    1 jumpi(fail, shr(64, calldataload(0))) pop
    2 jumpi(fail, shr(64, calldataload(32))) pop
    3 jumpi(fail, shr(64, calldataload(64))) pop
    jumpi(use, shr(100, calldataload(0)))
    pop add(add(calldataload(0), calldataload(32)), calldataload(64))
use:
    0 mstore
    return(0, 32)
fail:
    0 mstore
    revert(0, 32)
