// The last test of a bucket takes the selector, and one that matches nothing runs on through the rest.
// call: hex"06fdde03" -> 1
// call: hex"095ea7b3" -> 2
// call: hex"18160ddd" -> 3
// call: hex"23b872dd" -> 4
// call: hex"70a08231" -> 5
// call: hex"a9059cbb" -> 6
// call: hex"dd62ed3e" -> 7
// call: hex"06fdde04" -> revert
// call: hex"18160dfd" -> revert
// call: hex"00000000" -> revert
// call: -> revert
// emits: tag_\d+: 0x[0-9a-f]{8} eq tag_\d+ jumpi 0x00 tag_
    shr(224, calldataload(0))
    dup1 0x06fdde03 eq one jumpi
    dup1 0x095ea7b3 eq two jumpi
    dup1 0x18160ddd eq three jumpi
    dup1 0x23b872dd eq four jumpi
    dup1 0x70a08231 eq five jumpi
    dup1 0xa9059cbb eq six jumpi
    dup1 0xdd62ed3e eq seven jumpi
    revert(0, 0)
one: mstore(0, 1) return(0, 32)
two: mstore(0, 2) return(0, 32)
three: mstore(0, 3) return(0, 32)
four: mstore(0, 4) return(0, 32)
five: mstore(0, 5) return(0, 32)
six: mstore(0, 6) return(0, 32)
seven: mstore(0, 7) return(0, 32)
