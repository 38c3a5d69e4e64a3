// Recursion leaves no room for a jump inside a block, but whole failing blocks are still kept once.
// flags: --disable=inline,inline-single-calls,outline
// call: 3 0 -> 0
// call: 3 2 -> revert 0x2222222222222222222222222222222222222222222222222222222222222222
// call: 3 3 -> revert 0x2222222222222222222222222222222222222222222222222222222222222222
// omits: 0x2{64}.*0x2{64}
    done calldataload(0) jump(even)
done:
    0 mstore
    return(0, 32)

even:                               // return n
    dup1 iszero finish jumpi
    dup1 calldataload(32) eq even_fails jumpi
    finish swap1 1 swap1 sub jump(odd)
even_fails:
    mstore(0, 0x2222222222222222222222222222222222222222222222222222222222222222)
    revert(0, 32)
finish:
    swap1 jump

odd:                                // return n
    dup1 iszero odd_finish jumpi
    dup1 calldataload(32) eq odd_fails jumpi
    odd_finish swap1 1 swap1 sub jump(even)
odd_fails:
    mstore(0, 0x2222222222222222222222222222222222222222222222222222222222222222)
    revert(0, 32)
odd_finish:
    swap1 jump
