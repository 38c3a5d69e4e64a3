// A banned opcode is not hoisted over the check that fails before it.
// call: 0 -> revert
// call: 3 -> 0
    0 0
again:
    dup1 calldataload(0) eq fail jumpi
    swap1 add(balance(caller), selfbalance) mul mul(timestamp, origin) mul swap1
    1 add dup1 2 gt again jumpi
    pop 0 mstore return(0, 32)
fail:
    revert(0, 0)
