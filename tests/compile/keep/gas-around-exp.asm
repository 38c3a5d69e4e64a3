// EXP is pure, but costs 1,600 gas here. It is not sunk to its use, nor merged with an earlier one.
// call: 1 -1 0 -> 1 1
// call: 1 -1 1 -> revert 2
    gas exp(calldataload(0), calldataload(32)) gas
    swap1 swap2 sub 1600 lt 0 mstore
    gas exp(calldataload(0), calldataload(32)) gas
    swap1 swap2 sub 1600 lt 32 mstore
    jumpi(rare, calldataload(64))
    return(0, 64)
rare:
    add 0 mstore revert(0, 32)
