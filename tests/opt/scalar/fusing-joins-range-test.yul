// Two tests of a bytes1 that lead to one block become one test of its range.
// call: hex"40ff" -> 0
// call: hex"41" -> 1
// call: hex"5aff" -> 1
// call: hex"5b" -> 0
// storage: 0=1
// omits: (jumpi.*){2}
{
    let letter := and(calldataload(0), shl(248, 0xff))
    let is_capital := iszero(lt(letter, "A"))
    if is_capital { is_capital := iszero(gt(letter, "Z")) }
    if is_capital { sstore(0, 1) mstore(0, 1) }
    return(0, 32)
}
