// Stores that cover part of a word neither supply a load of it nor make an earlier store dead.
// call: 0x1122 0x33 -> 0x1133 0x1100 0x2200000000000000000000000000000000000000000000000000000000000000
    mstore(0x40, memoryguard(0x80))
    mstore(0, calldataload(0))
    mstore8(31, calldataload(32))
    mstore(mload(0x40), mload(0))
    mstore(0, calldataload(0))
    mstore(31, 0)
    mstore(add(mload(0x40), 32), mload(0))
    mstore(32, 0)
    mstore(1, calldataload(0))
    mstore(add(mload(0x40), 64), mload(32))
    return(mload(0x40), 96)
