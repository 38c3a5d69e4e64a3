// Solidity's ecrecover clears a word, moves the free pointer past it, and finds it again from the
// new free pointer. A bad signature leaves the word as it is, so the clearing must stay.
// call: 7 -> 0
    mstore(0x40, memoryguard(0x80))
    mstore(mload(0x40), calldataload(0))
    log0(mload(0x40), 32)
    jumpi(recover, calldatasize)
    stop
recover:
    mload(0x40) 0 dup2 mstore
    32 add 0x40 mstore
    pop(staticcall(gas, 1, mload(0x40), 0x80, sub(mload(0x40), 32), 32))
    mstore(0, mload(sub(mload(0x40), 32)))
    return(0, 32)
