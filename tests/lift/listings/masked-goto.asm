// This looks like a call through a pointer, but nothing says that solc wrote it: the target takes a
// word from under the label.
// call: -> 5
    mstore(0x80, target)
    5 back jump(and(mload(0x80), 0xffffffff))
back:
    invalid
target:
    pop 0 mstore
    return(0, 32)
