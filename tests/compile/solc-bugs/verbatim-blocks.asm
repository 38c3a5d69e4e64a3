// VerbatimInvalidDeduplication: blocks that differ only in their raw bytes are not one.
// flags: --reach=16
// call: 0 -> 1
// call: 1 -> 2
    jumpi(other, calldataload(0))
    verbatimbytecode_6001 0 mstore return(0, 32)
other:
    verbatimbytecode_6002 0 mstore return(0, 32)
