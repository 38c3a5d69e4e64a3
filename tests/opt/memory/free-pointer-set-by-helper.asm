// A memory-safe helper that stores anywhere is handed 0x40, and so moves the free pointer.
// call: -> 0x60
// flags: --disable=inline,inline-single-calls,specialise
    mstore(0x40, memoryguard(0x80))
    mload(0x40)
    first dup2 caller jump(write)
first:
    second 0x40 dup3 0x60 add jump(write)
second:
    mload(0x40) sub 0 mstore
    return(0, 32)

write:                              // return address value
    swap1 mstore jump
