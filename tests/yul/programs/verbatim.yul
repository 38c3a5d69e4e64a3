// The first input and the last output are on top. Memory and storage are read and written in order,
// an output may be unused, and the bytes may halt. The guard leaves room for slots at reach 4.
// call: 10 3 -> 7 3 10 21 22 5 8
// storage: 1=8
// call: 0 0 -> 0
// storage: 1=8 2=1
{
    mstore(64, memoryguard(128))
    function write(value) { verbatim_1i_0o(hex"5f52", value) }
    let a := calldataload(0)
    let b := calldataload(32)
    let out := mload(64)
    mstore(out, verbatim_2i_1o(hex"03", a, b))
    let under, top := verbatim_2i_2o(hex"5b", a, b)
    mstore(add(out, 32), under) mstore(add(out, 64), top)
    mstore(0, 21) let seen := verbatim_0i_1o(hex"5f51") mstore(0, 20) mstore(add(out, 96), seen)
    write(22) mstore(add(out, 128), mload(0))
    let unused, five, other := verbatim_0i_3o(hex"600460056006")
    mstore(add(out, 160), five)
    sstore(1, 7) verbatim_0i_0o(hex"600154600101600155") mstore(add(out, 192), sload(1))
    if iszero(a) { sstore(2, 1) mstore(0, 0) verbatim_0i_0o(hex"60205ff3") revert(0, 0) }
    return(out, 224)
}
