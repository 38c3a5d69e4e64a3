// `stage` calls its argument for one result, which it hands to `record`. After the arm that leaves
// two, `record` would return to a number. That tells against that arm, and not against `stage`.
// call: 5 ->
// storage: 0=15
    pop(memoryguard(0x80))
    mstore(0x80, stage)
    done triple calldataload(0) mload(0x80)
    dup1 stage eq stage_arm jumpi
    invalid
stage_arm:
    pop jump(stage)
done:
    stop
stage:                              // return f x
    recorded weighed dup3 dup5
    dup1 pair eq pair_arm jumpi
    dup1 triple eq triple_arm jumpi
    invalid
pair_arm:
    pop jump(pair)
triple_arm:
    pop jump(triple)
weighed:
    jump(record)
recorded:
    pop pop jump
record:
    0 sstore jump
triple:
    3 mul swap1 jump
pair:
    dup1 swap2 jump
auxdata: 0xa164736f6c6343000822000a
