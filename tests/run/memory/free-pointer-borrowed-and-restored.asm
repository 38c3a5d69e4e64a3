// The word under the empty object is the free pointer. The store that puts it back must stay.
// call: 0 -> 9
// call: 1 -> 9
    mstore(0x40, memoryguard(0x80))
    mload(0x40)
    mstore(0, 0x60)
    mstore(0x20, add(mload(0x40), 0x40))
    sub(mload(and(calldataload(0), 0x20)), 0x20)
    not(0) dup2 mstore
    0x20 swap1 keccak256 0 sstore
    0x40 mstore
    back jump(use)
back:
    again jump(use)
again:
    mstore(0, mload(mload(0x40)))
    return(0, 32)

use:
    mstore(mload(0x40), 9)
    log0(mload(0x40), 0x20)
    jump
