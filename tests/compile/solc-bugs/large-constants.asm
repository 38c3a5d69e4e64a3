// ConstantOptimizerSubtraction: a short form of a constant is that constant.
// flags: --runs=1
// call: -> 0xffff00000000000000000000000000000000000000000000000000000000ffff -256 0xfffffffffffffffffffffffffffffffffffffffe 0xff00ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff 0x7fffffffffffffffffffffffffffffff00000000000000000000000000000000 0x8000000000000000000000000000000000000000000000000000000000000001
    mstore(0x00, 0xffff00000000000000000000000000000000000000000000000000000000ffff)
    mstore(0x20, 0xffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff00)
    mstore(0x40, 0xfffffffffffffffffffffffffffffffffffffffe)
    mstore(0x60, 0xff00ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff)
    mstore(0x80, 0x7fffffffffffffffffffffffffffffff00000000000000000000000000000000)
    mstore(0xa0, 0x8000000000000000000000000000000000000000000000000000000000000001)
    return(0, 0xc0)
