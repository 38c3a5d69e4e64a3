// With and without a default, with a default alone, on strings, and with a value that a case changes.
// call: 0 -> 10 0 1 1
// call: 1 -> 11 5 1 2
// call: 2 -> 12 0 1 2
// call: 0x6100000000000000000000000000000000000000000000000000000000000000 -> 13 0 1 0x6100000000000000000000000000000000000000000000000000000000000000
// call: 9 -> revert
{
    function counted() -> r { r := calldataload(0) mstore(64, add(mload(64), 1)) }
    let x := calldataload(0)
    switch x
    case 0 { mstore(0, 10) }
    case true { mstore(0, 11) }
    case "a" { mstore(0, 13) }
    case 9 { revert(0, 0) }
    default { mstore(0, 12) }
    switch x case 1 { mstore(32, 5) } case 3 {}
    switch counted() default {}
    switch x case 0 { x := 1 } case 1 { x := 2 }
    mstore(96, x)
    return(0, 128)
}
