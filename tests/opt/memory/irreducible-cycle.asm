// A cycle with two entries overwrites what was known before it.
// call: 0 -> 3
// call: 1 -> 4
    mstore(0x40, memoryguard(0x80))
    mstore(0, 0)
    jumpi(second, calldataload(0))
first:
    mstore(0, add(mload(0), 1))
    jumpi(done, gt(mload(0), 2))
second:
    mstore(0, add(mload(0), 1))
    jumpi(first, lt(mload(0), 4))
done:
    return(0, 32)
