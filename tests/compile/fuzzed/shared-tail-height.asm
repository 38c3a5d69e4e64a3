// Two blocks share a tail that starts where the stack is highest. The label of the jump to it is one
// word more, which the function's height must count.
// flags: --runs=1 --disable=merge-blocks,outline
// call: 0 ->
// logs: 3
// call: 1 ->
// logs: 3
    jumpi(other, calldataload(0))
    log4(selfbalance, number, caller, origin, address, timestamp)
    log1(0, 0, 0x112233445566778899aabbccddeeff)
    log1(0, 0, 0xffeeddccbbaa998877665544332211)
    stop
other:
    log4(number, selfbalance, origin, caller, timestamp, address)
    log1(0, 0, 0x112233445566778899aabbccddeeff)
    log1(0, 0, 0xffeeddccbbaa998877665544332211)
    stop
