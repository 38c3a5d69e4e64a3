// The pointer's target never returns, and the caller has dropped its arguments before the call.
// call: -> revert 7
    mstore(0x80, raise) mstore(0xa0, identity)
    done 1 2 jump(run)
done:
    stop
run:
    pop pop
    back jump(and(mload(0x80), 0xffffffff))
back:
    jump
raise:
    mstore(0, 7)
    revert(0, 32)
identity:
    jump
auxdata: 0xa164736f6c6343000822000a
