// A loop reads and changes the fields of a struct.
// call: 0 -> 1
// call: 3 -> 216
    mstore(0x40, memoryguard(0x80))
    mstore(0x40, add(mload(0x40), and(calldataload(0), 0xe0)))
    mload(0x40)
    dup1 0x40 add 0x40 mstore
    1 dup2 mstore
    calldataload(0) dup2 0x20 add mstore
again:
    dup1 0x20 add mload iszero done jumpi
    dup1 mload 6 mul dup2 mstore
    1 dup2 0x20 add mload sub dup2 0x20 add mstore
    jump(again)
done:
    mload 0 mstore
    return(0, 32)
