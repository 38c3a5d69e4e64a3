// The fork compares a pointer with every function of as many Solidity parameters, so an arm may
// lead to one that takes more words (`wide`) or leaves more (`twice`).
// call: 4 -> 9
    pop(memoryguard(0x80))
    done calldataload(0) jump(run)
done:
    0 mstore
    return(0, 32)
run:
    mstore(0x80, double)
    back dup2 mload(0x80)
    dup1 wide eq wide_arm jumpi
    dup1 twice eq twice_arm jumpi
    dup1 double eq double_arm jumpi
    invalid
wide_arm:
    pop jump(wide)
twice_arm:
    pop jump(twice)
double_arm:
    pop jump(double)
back:
    1 add swap2 swap1 pop jump
wide:
    add swap1 jump
twice:
    dup1 swap2 jump
double:
    dup1 add swap1 jump
auxdata: 0xa164736f6c6343000822000a
