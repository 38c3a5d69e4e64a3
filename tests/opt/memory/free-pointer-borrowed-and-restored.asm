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
    back 2 jump(use)
back:
    mstore(0, mload(mload(0x40)))
    return(0, 32)

use:                                // return depth; recursive, so that it loads the pointer itself
    dup1 deeper jumpi
    mstore(mload(0x40), 9)
    pop jump
deeper:
    returned swap1 1 swap1 sub jump(use)
returned:
    jump
