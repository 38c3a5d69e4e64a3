// A loop between two addresses in the heap has known trips too.
// call: 7 -> 7 7 7
// omits: jumpi
{
    let start := memoryguard(0x80)
    for { let p := start } lt(p, add(start, 96)) { p := add(p, 32) } { mstore(p, calldataload(0)) }
    return(start, 96)
}
