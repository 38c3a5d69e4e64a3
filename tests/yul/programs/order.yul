// Arguments run from the last to the first: of builtins, of functions, and of expanded functions.
// call: -> 0x21 0x543 0x76 0x98
{
    function note(digit) -> same { sstore(0, or(shl(4, sload(0)), digit)) same := digit }
    function take() -> notes { notes := sload(0) sstore(0, 0) }
    function three(a, b, c) { if eq(a, add(b, c)) { invalid() } }
    function first(a, b) -> r { r := a }
    pop(add(note(1), note(2)))
    mstore(0, take())
    three(note(3), note(4), note(5))
    mstore(32, take())
    pop(first(note(6), note(7)))
    mstore(64, take())
    setimmutable(note(8), "unread", note(9))
    mstore(96, take())
    return(0, 128)
}
