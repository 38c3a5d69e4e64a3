// FullInlinerNonExpressionSplitArgumentEvaluationOrder and MissingSideEffectsOnSelectorAccess:
// arguments are evaluated in order when their callee is inlined, used or not.
// call: -> 1 3
// logs: 3
    done
    first jump(count)
first:
    second jump(count)
second:
    third jump(count)
third:
    jump(difference)
done:
    0 mstore mstore(32, sload(0)) return(0, 64)
count:
    add(sload(0), 1) dup1 0 sstore
    dup1 0 0 log1
    swap1 jump
difference:
    pop sub swap1 jump
