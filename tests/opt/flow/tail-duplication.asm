// Each side of a loop's branch ends with its own copy of the loop's test.
// call: 1 -> 0 0
// call: 6 -> 4 5
// emits: \b[lg]t\b.*\b[lg]t\b
    0
head:
    dup1 1 and odd jumpi
    dup1 0 sstore jump(next)
odd:
    dup1 1 tstore
next:
    1 add calldataload(0) dup2 lt head jumpi
    mstore(0, sload(0))
    mstore(32, tload(1))
    return(0, 64)
