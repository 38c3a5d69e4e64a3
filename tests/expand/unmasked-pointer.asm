// solc's optimiser may move the mask of a pointer away from the jump. The second call is such a one,
// and follows a call whose targets take other arguments.
// call: ->
// storage: 0=11
    mstore(0x80, product) mstore(0xa0, open)
    done jump(run)
done:
    stop
run:
    chosen 2 5 jump(and(mload(0x80), 0xffffffff))
chosen:
    opened jump(or(and(mload(0xa0), 0xffffffff), and(mload(0xc0), 0xffffffff)))
opened:
    jump
product:
    mul 0 sstore jump
open:
    sstore(0, add(sload(0), 1)) jump
auxdata: 0xa164736f6c6343000822000a
