// Each builtin that calls or creates. The child's code returns its call's value and its own address.
// call: value=10
{
    function put(value) { let n := add(mload(0), 32) mstore(0, n) mstore(add(n, 224), value) }
    function put_answer(ok) { put(ok) put(returndatasize()) returndatacopy(128, 0, 32) put(mload(128)) put(mload(96)) }
    mstore(32, hex"6a345f523060205260405ff35f52600b6015f3")
    let child := create(1, 32, 19)
    put(child) put(create2(2, 32, 19, 77))
    put_answer(call(gas(), child, 3, 0, 0, 64, 64))
    put_answer(callcode(50000, child, 4, 0, 0, 64, 64))
    put_answer(delegatecall(gas(), child, 0, 0, 64, 64))
    put_answer(staticcall(gas(), child, 0, 0, 64, 64))
    return(256, mload(0))
}
