// UninitializedFunctionPointerInConstructor: a pointer that was never set equals no function.
// deploy: 0 -> revert 0x51
// deploy: 1 ->
// storage: 1=7
    codecopy(0, bytecodeSize, 32)
    jumpi(dispatch, iszero(mload(0)))
    sstore(0, target)
dispatch:
    done sload(0)
    dup1 target eq iszero invalid_pointer jumpi
    pop jump(target)
invalid_pointer:
    mstore(0, 0x51) revert(0, 32)
target:
    sstore(1, 7) jump
done:
    sstore(0, 0)
    stop
