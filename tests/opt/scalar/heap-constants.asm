// Two addresses from the start of the heap subtract and compare wherever that start is.
// call: -> 64
// omits: invalid|sub
    mstore(0x40, memoryguard(0x80))
    jumpi(never, lt(add(mload(0x40), 96), add(mload(0x40), 32)))
    mstore(0, sub(add(mload(0x40), 96), add(mload(0x40), 32)))
    return(0, 32)
never:
    invalid
