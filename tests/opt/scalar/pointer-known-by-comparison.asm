// A pointer that equals a number is replaced by it, and must still reach the heap's words.
// call: 0 -> 2 2
// call: 32 -> 1 1
    mstore(0x40, memoryguard(0x80))
    mstore(mload(0x40), 1)
    add(mload(0x40), calldataload(0))
    dup1 0x80 eq iszero skip jumpi
    2 dup2 mstore
    mstore(0, mload(mload(0x40)))
    jump(done)
skip:
    mstore(0, 1)
done:
    mstore(32, mload(mload(0x40)))
    return(0, 64)
