// Each builtin that computes, with operands in an order that shows.
// call: 0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff2 3 5
// call: 200 30 7
// call: 0 0 0
{
    function put(value) { let n := add(mload(0), 32) mstore(0, n) mstore(n, value) }
    let a := calldataload(0) let b := calldataload(32) let c := calldataload(64)
    put(add(a, b)) put(sub(a, b)) put(mul(a, b)) put(div(a, b)) put(sdiv(a, b)) put(mod(a, b)) put(smod(a, b))
    put(exp(a, b)) put(not(a)) put(lt(a, b)) put(gt(a, b)) put(slt(a, b)) put(sgt(a, b)) put(eq(a, b))
    put(iszero(a)) put(and(a, b)) put(or(a, b)) put(xor(a, b)) put(byte(b, a)) put(shl(b, a)) put(shr(b, a))
    put(sar(b, a)) put(clz(b)) put(addmod(a, b, c)) put(mulmod(a, b, c)) put(signextend(0, a))
    put(keccak256(32, 64))
    return(32, mload(0))
}
