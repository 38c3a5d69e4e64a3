// The stores behind a check lie below the one before it. They would wrap around if they ran first.
// call: -0x80 1 -> revert
// call: 0x100 0 -> 0
    unsafeasm
    calldataload(0)
    0 dup2 0x80 add mstore
    jumpi(fail, calldataload(32))
    0 dup2 0x60 add mstore
    0 dup2 0x40 add mstore
    0 dup2 0x20 add mstore
    0 dup2 mstore
    dup1 0xa0 swap1 log0
    0x20 swap1 return
fail:
    revert(0, 0)
