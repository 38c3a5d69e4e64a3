// Nested functions, one name in two scopes, a definition after a halt, and mutual recursion.
// call: 7 -> 1 2 0 13
// call: 10 -> 1 2 1 55
{
    { mstore(0, same()) function same() -> r { r := 1 } }
    { function same() -> r { function inner() -> s { s := 2 } r := inner() } mstore(32, same()) }
    mstore(64, even(calldataload(0)))
    mstore(96, fibonacci(calldataload(0)))
    return(0, 128)
    function even(n) -> r { r := 1 if n { r := odd(sub(n, 1)) } }
    function odd(n) -> r { if n { r := even(sub(n, 1)) } }
    function fibonacci(n) -> r { r := n if gt(n, 1) { r := add(fibonacci(sub(n, 1)), fibonacci(sub(n, 2))) } }
}
