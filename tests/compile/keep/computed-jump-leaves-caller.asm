// A computed jump looks like a call, but one target drops the return label and leaves the caller.
// call: 0 -> 7
// call: 1 -> 9
    mstore(0x100, stay) mstore(0x120, leave)
    back jump(outer)
back:
    0 mstore
    return(0, 32)
outer:
    done jump(mload(add(0x100, mul(calldataload(0), 32))))
done:
    7 swap1 jump
stay:
    jump
leave:
    pop 9 swap1 jump
