// Each builtin that halts, and `difficulty` under its old name.
// evm: london
// call: 0 ->
// call: 1 -> revert
// call: 2 -> revert 2
// call: 3
// call: 4 ->
{
    mstore(0, calldataload(0))
    switch mload(0)
    case 0 { stop() }
    case 1 { invalid() }
    case 2 { revert(0, 32) }
    case 3 { mstore(0, difficulty()) return(0, 32) }
    default { selfdestruct(caller()) }
    sstore(0, 1)
}
