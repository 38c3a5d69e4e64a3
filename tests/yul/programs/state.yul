// Each builtin that reads or writes memory, storage, logs or the block.
// call: 0x1122 0x3344 value=9
// storage: 1=0x1122
// logs: 5
{
    function put(value) { let n := add(mload(0), 32) mstore(0, n) mstore(add(n, 224), value) }
    calldatacopy(32, 30, 34) mstore8(33, 0xee) mcopy(96, 32, 40) put(mload(96)) put(mload(128))
    sstore(1, calldataload(0)) tstore(1, calldatasize()) put(sload(1)) put(tload(1))
    log0(32, 2) log1(32, 3, 1) log2(32, 4, 1, 2) log3(32, 5, 1, 2, 3) log4(32, 6, 1, 2, 3, 4)
    put(address()) put(balance(caller())) put(selfbalance()) put(caller()) put(callvalue()) put(origin())
    put(gasprice()) put(blockhash(0)) put(coinbase()) put(timestamp()) put(number()) put(prevrandao())
    put(gaslimit()) put(chainid()) put(basefee()) put(blobbasefee()) put(blobhash(0)) put(gt(gas(), 0))
    put(eq(codesize(), extcodesize(address())))
    codecopy(32, 0, 8) extcodecopy(address(), 64, 0, 8) put(eq(keccak256(32, 8), keccak256(64, 8)))
    put(extcodehash(0xdead))
    return(256, mload(0))
}
