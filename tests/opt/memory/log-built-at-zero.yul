// A log's data moves to 0 only where neither the scratch space nor the data is read again.
// call: 0 -> 1
// logs: 1
// call: 1 -> 7
// logs: 1
// call: 2 -> 3
// logs: 1
{
    mstore(0x20, add(calldataload(0), 1))
    switch calldataload(0)
    case 0 {
        mstore(0x80, 7)
        mstore(0xa0, 8)
        log0(0x80, 0x40)
        mstore(0, 1)
        return(0, 0x20)
    }
    case 1 {
        mstore(0x80, 7)
        log0(0x80, 0x20)
        return(0x80, 0x20)
    }
    default {
        mstore(0x80, 7)
        mstore(0x81, 0x700)
        log0(0x80, 0x20)
        return(0x20, 0x20)
    }
}
