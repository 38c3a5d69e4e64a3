// A loop's indexed stores leave the length below them alone, but not the words that they reach.
// call: 0 -> 0 9
// call: 2 -> 2 1
    mstore(0x40, memoryguard(0x80))
    mstore(mload(0x40), calldataload(0))
    mstore(add(mload(0x40), 0x40), 9)
    0
again:
    dup1 mload(mload(0x40)) gt iszero done jumpi
    dup1 dup1 5 shl add(mload(0x40), 0x20) add mstore
    1 add jump(again)
done:
    mstore(0, mload(mload(0x40)))
    mstore(0x20, mload(add(mload(0x40), 0x40)))
    return(0, 0x40)
