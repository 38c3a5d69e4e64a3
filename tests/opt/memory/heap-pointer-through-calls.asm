// Every caller passes a pointer to the heap, so the callee leaves the scratch space as it was.
// call: 3 -> 7
// flags: --disable=inline,inline-single-calls,specialise
// omits: mload
    mstore(0x40, memoryguard(0x80))
    mstore(0, 7)
    first mload(0x40) jump(fill)
first:
    second add(mload(0x40), and(calldataload(0), 0xff)) jump(fill)
second:
    sstore(0, mload(0))
    log0(mload(0x40), 0x40)
    return(0, 0x20)

fill:
    caller swap1 mstore jump
