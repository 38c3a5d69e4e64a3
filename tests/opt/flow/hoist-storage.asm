// A slot is read once although a check comes first in the loop; one that the loop writes is not.
// call: 3 -> 15 3
// call: 200 -> revert
// omits: tload.*sload|sload[^:]*tload
// emits: sload.*:.*tload
    sstore(calldataload(32), 5)
    0 0                             // sum i
head:
    dup1 99 lt fail jumpi
    swap1 sload(calldataload(64)) add swap1
    tstore(calldataload(32), add(tload(calldataload(64)), 1))
    1 add
    calldataload(0) dup2 lt head jumpi
    pop 0 mstore
    mstore(32, tload(0))
    return(0, 64)
fail:
    revert(0, 0)
