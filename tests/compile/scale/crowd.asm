// A loop updates half of 160 live values, so they are spilled many at a time.
// call: 3 5
// call: -1 1
    mstore(0x40, memoryguard(0x80))
    calldataload(0)
    dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul
    dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul
    dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul
    dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul
    dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul
    dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul
    dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul
    dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul
    dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul
    dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul
    dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul
    dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul
    dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul
    dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul
    dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul
    dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul
    dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul
    dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul
    dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul
    dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul dup1 7 mul
    calldataload(32)
round:
    dupx(161) dup3 add swapx(161) pop dupx(159) dup3 add swapx(159) pop
    dupx(157) dup3 add swapx(157) pop dupx(155) dup3 add swapx(155) pop
    dupx(153) dup3 add swapx(153) pop dupx(151) dup3 add swapx(151) pop
    dupx(149) dup3 add swapx(149) pop dupx(147) dup3 add swapx(147) pop
    dupx(145) dup3 add swapx(145) pop dupx(143) dup3 add swapx(143) pop
    dupx(141) dup3 add swapx(141) pop dupx(139) dup3 add swapx(139) pop
    dupx(137) dup3 add swapx(137) pop dupx(135) dup3 add swapx(135) pop
    dupx(133) dup3 add swapx(133) pop dupx(131) dup3 add swapx(131) pop
    dupx(129) dup3 add swapx(129) pop dupx(127) dup3 add swapx(127) pop
    dupx(125) dup3 add swapx(125) pop dupx(123) dup3 add swapx(123) pop
    dupx(121) dup3 add swapx(121) pop dupx(119) dup3 add swapx(119) pop
    dupx(117) dup3 add swapx(117) pop dupx(115) dup3 add swapx(115) pop
    dupx(113) dup3 add swapx(113) pop dupx(111) dup3 add swapx(111) pop
    dupx(109) dup3 add swapx(109) pop dupx(107) dup3 add swapx(107) pop
    dupx(105) dup3 add swapx(105) pop dupx(103) dup3 add swapx(103) pop
    dupx(101) dup3 add swapx(101) pop dupx(99) dup3 add swapx(99) pop
    dupx(97) dup3 add swapx(97) pop dupx(95) dup3 add swapx(95) pop dupx(93) dup3 add swapx(93) pop
    dupx(91) dup3 add swapx(91) pop dupx(89) dup3 add swapx(89) pop dupx(87) dup3 add swapx(87) pop
    dupx(85) dup3 add swapx(85) pop dupx(83) dup3 add swapx(83) pop dupx(81) dup3 add swapx(81) pop
    dupx(79) dup3 add swapx(79) pop dupx(77) dup3 add swapx(77) pop dupx(75) dup3 add swapx(75) pop
    dupx(73) dup3 add swapx(73) pop dupx(71) dup3 add swapx(71) pop dupx(69) dup3 add swapx(69) pop
    dupx(67) dup3 add swapx(67) pop dupx(65) dup3 add swapx(65) pop dupx(63) dup3 add swapx(63) pop
    dupx(61) dup3 add swapx(61) pop dupx(59) dup3 add swapx(59) pop dupx(57) dup3 add swapx(57) pop
    dupx(55) dup3 add swapx(55) pop dupx(53) dup3 add swapx(53) pop dupx(51) dup3 add swapx(51) pop
    dupx(49) dup3 add swapx(49) pop dupx(47) dup3 add swapx(47) pop dupx(45) dup3 add swapx(45) pop
    dupx(43) dup3 add swapx(43) pop dupx(41) dup3 add swapx(41) pop dupx(39) dup3 add swapx(39) pop
    dupx(37) dup3 add swapx(37) pop dupx(35) dup3 add swapx(35) pop dupx(33) dup3 add swapx(33) pop
    dupx(31) dup3 add swapx(31) pop dupx(29) dup3 add swapx(29) pop dupx(27) dup3 add swapx(27) pop
    dupx(25) dup3 add swapx(25) pop dupx(23) dup3 add swapx(23) pop
    1 swap1 sub
    dup1 round jumpi
    xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul
    xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul
    xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul
    xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul
    xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul
    xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul
    xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul
    xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul
    xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul
    xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul
    xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul
    xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul
    xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul
    xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul
    xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul
    xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul
    xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul
    xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul xor 3 mul
    0 mstore
    return(0, 32)
