// A failed `try` goes to a test that no success reaches, and a success is tested where no failure
// is, as when solc's optimiser has merged the first test with another. The ways that they cannot go
// return at a wrong height, which must not count against the call through the pointer before them.
// A MEMORYGUARD does not show that the fork wrote the code.
// call: 0 -> 8
// call: 1 -> 43
    pop(memoryguard(0x80))
    mstore(0x80, one)
    done jump(run)
done:
    0 mstore
    return(0, 32)
run:
    back 0 1 jump(and(mload(0x80), 0xffffffff))
back:
    staticcall(mul(calldataload(0), 1000), 4, 0, 0, 0, 0)
    dup1 iszero failed jumpi
    pop 42 1 succeeded jumpi
caught:
    7
succeeded:
    add swap1 jump
failed:
    succeeded jumpi
    jump(caught)
one:
    add swap1 jump
auxdata: 0xa164736f6c6343000822000a
