// Each helper is found never to return only once the next one is, and the optimiser stops before
// it has seen them all. The calls that are left still have results that something uses.
// flags: --disable=inline,inline-single-calls,specialise
// call: 5 -> revert 5
    end calldataload(0) jump(f1)
end:
    0 sstore stop
f1: r1 swap1 jump(f2) r1: sload swap1 jump
f2: r2 swap1 jump(f3) r2: sload swap1 jump
f3: r3 swap1 jump(f4) r3: sload swap1 jump
f4: r4 swap1 jump(f5) r4: sload swap1 jump
f5: r5 swap1 jump(f6) r5: sload swap1 jump
f6: r6 swap1 jump(f7) r6: sload swap1 jump
f7: r7 swap1 jump(f8) r7: sload swap1 jump
f8: r8 swap1 jump(f9) r8: sload swap1 jump
f9: r9 swap1 jump(f10) r9: sload swap1 jump
f10: r10 swap1 jump(f11) r10: sload swap1 jump
f11: r11 swap1 jump(f12) r11: sload swap1 jump
f12: r12 swap1 jump(f13) r12: sload swap1 jump
f13: r13 swap1 jump(f14) r13: sload swap1 jump
f14:
    jumpi(never, lt(dup2, 0))
    0 mstore revert(0, 32)
never:
    sload swap1 jump
