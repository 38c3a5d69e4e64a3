// A load stays between two readings of the gas, though its one use comes later or it was done before.
// call: 0 -> 1 1 1 1 0
    gas sload(calldataload(0)) gas                      // cold
    swap1 swap2 sub 2000 lt 0 mstore
    gas sload(calldataload(0)) gas                      // the same again
    swap1 swap2 sub 99 lt 32 mstore
    gas tload(calldataload(0)) gas
    swap1 swap2 sub 99 lt 64 mstore
    gas balance(add(calldataload(0), 0x1234)) gas
    swap1 swap2 sub 2500 lt 96 mstore
    add add add 128 mstore
    return(0, 160)
