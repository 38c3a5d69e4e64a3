
======= TooDeep.sol:TooDeep =======
EVM assembly:
    /* "TooDeep.sol":139:1104 */
  mstore(0x40, memoryguard(0x80))
  callvalue
  dup1
  iszero
  tag_1
  jumpi
  revert(0x00, 0x00)
tag_1:
  pop
  jump(tag_2)
tag_2:
  dataSize(sub_0)
  dup1
  dataOffset(sub_0)
  mload(0x40)
  codecopy
  mload(0x40)
  return
stop

sub_0: assembly {
        /* "TooDeep.sol":139:1104 */
      mstore(0x40, memoryguard(0x80))
      callvalue
      dup1
      iszero
      tag_1
      jumpi
      revert(0x00, 0x00)
    tag_1:
      pop
      jumpi(tag_2, lt(calldatasize, 0x04))
      shr(0xe0, calldataload(0x00))
      dup1
      0xea80cd15
      eq
      tag_3
      jumpi
      jump(tag_2)
    tag_2:
      revert(0x00, 0x00)
        /* "TooDeep.sol":244:1102 */
    tag_3:
      tag_4
      0x04
      dup1
      calldatasize
      sub
      dup2
      add
      swap1
      tag_5
      swap2
      swap1
      tag_6
      jump	// in
    tag_5:
      tag_7
      jump	// in
    tag_4:
      mload(0x40)
      tag_8
      swap2
      swap1
      tag_9
      jump	// in
    tag_8:
      mload(0x40)
      dup1
      swap2
      sub
      swap1
      return
    tag_7:
        /* "TooDeep.sol":311:318 */
      0x00
        /* "TooDeep.sol":354:363 */
      0x00
        /* "TooDeep.sol":366:370 */
      dup4
        /* "TooDeep.sol":354:370 */
      swap1
      pop
        /* "TooDeep.sol":372:381 */
      0x00
        /* "TooDeep.sol":388:389 */
      0x01
        /* "TooDeep.sol":384:385 */
      dup3
        /* "TooDeep.sol":384:389 */
      add
        /* "TooDeep.sol":372:389 */
      swap1
      pop
        /* "TooDeep.sol":391:400 */
      0x00
        /* "TooDeep.sol":407:408 */
      0x01
        /* "TooDeep.sol":403:404 */
      dup3
        /* "TooDeep.sol":403:408 */
      add
        /* "TooDeep.sol":391:408 */
      swap1
      pop
        /* "TooDeep.sol":410:419 */
      0x00
        /* "TooDeep.sol":426:427 */
      0x01
        /* "TooDeep.sol":422:423 */
      dup3
        /* "TooDeep.sol":422:427 */
      add
        /* "TooDeep.sol":410:427 */
      swap1
      pop
        /* "TooDeep.sol":441:450 */
      0x00
        /* "TooDeep.sol":457:458 */
      0x01
        /* "TooDeep.sol":453:454 */
      dup3
        /* "TooDeep.sol":453:458 */
      add
        /* "TooDeep.sol":441:458 */
      swap1
      pop
        /* "TooDeep.sol":460:469 */
      0x00
        /* "TooDeep.sol":476:477 */
      0x01
        /* "TooDeep.sol":472:473 */
      dup3
        /* "TooDeep.sol":472:477 */
      add
        /* "TooDeep.sol":460:477 */
      swap1
      pop
        /* "TooDeep.sol":479:488 */
      0x00
        /* "TooDeep.sol":495:496 */
      0x01
        /* "TooDeep.sol":491:492 */
      dup3
        /* "TooDeep.sol":491:496 */
      add
        /* "TooDeep.sol":479:496 */
      swap1
      pop
        /* "TooDeep.sol":498:507 */
      0x00
        /* "TooDeep.sol":514:515 */
      0x01
        /* "TooDeep.sol":510:511 */
      dup3
        /* "TooDeep.sol":510:515 */
      add
        /* "TooDeep.sol":498:515 */
      swap1
      pop
        /* "TooDeep.sol":529:538 */
      0x00
        /* "TooDeep.sol":545:546 */
      0x01
        /* "TooDeep.sol":541:542 */
      dup3
        /* "TooDeep.sol":541:546 */
      add
        /* "TooDeep.sol":529:546 */
      swap1
      pop
        /* "TooDeep.sol":548:557 */
      0x00
        /* "TooDeep.sol":564:565 */
      0x01
        /* "TooDeep.sol":560:561 */
      dup3
        /* "TooDeep.sol":560:565 */
      add
        /* "TooDeep.sol":548:565 */
      swap1
      pop
        /* "TooDeep.sol":567:576 */
      0x00
        /* "TooDeep.sol":583:584 */
      0x01
        /* "TooDeep.sol":579:580 */
      dup3
        /* "TooDeep.sol":579:584 */
      add
        /* "TooDeep.sol":567:584 */
      swap1
      pop
        /* "TooDeep.sol":586:595 */
      0x00
        /* "TooDeep.sol":602:603 */
      0x01
        /* "TooDeep.sol":598:599 */
      dup3
        /* "TooDeep.sol":598:603 */
      add
        /* "TooDeep.sol":586:603 */
      swap1
      pop
        /* "TooDeep.sol":617:626 */
      0x00
        /* "TooDeep.sol":633:634 */
      0x01
        /* "TooDeep.sol":629:630 */
      dup3
        /* "TooDeep.sol":629:634 */
      add
        /* "TooDeep.sol":617:634 */
      swap1
      pop
        /* "TooDeep.sol":636:645 */
      0x00
        /* "TooDeep.sol":652:653 */
      0x01
        /* "TooDeep.sol":648:649 */
      dup3
        /* "TooDeep.sol":648:653 */
      add
        /* "TooDeep.sol":636:653 */
      swap1
      pop
        /* "TooDeep.sol":655:664 */
      0x00
        /* "TooDeep.sol":671:672 */
      0x01
        /* "TooDeep.sol":667:668 */
      dup3
        /* "TooDeep.sol":667:672 */
      add
        /* "TooDeep.sol":655:672 */
      swap1
      pop
        /* "TooDeep.sol":674:683 */
      0x00
        /* "TooDeep.sol":690:691 */
      0x01
        /* "TooDeep.sol":686:687 */
      dup3
        /* "TooDeep.sol":686:691 */
      add
        /* "TooDeep.sol":674:691 */
      swap1
      pop
        /* "TooDeep.sol":705:714 */
      0x00
        /* "TooDeep.sol":721:722 */
      0x01
        /* "TooDeep.sol":717:718 */
      dup3
        /* "TooDeep.sol":717:722 */
      add
        /* "TooDeep.sol":705:722 */
      swap1
      pop
        /* "TooDeep.sol":724:733 */
      0x00
        /* "TooDeep.sol":740:741 */
      0x01
        /* "TooDeep.sol":736:737 */
      dup3
        /* "TooDeep.sol":736:741 */
      add
        /* "TooDeep.sol":724:741 */
      swap1
      pop
        /* "TooDeep.sol":761:774 */
      0x00
        /* "TooDeep.sol":777:778 */
      0x00
        /* "TooDeep.sol":761:778 */
      swap1
      pop
        /* "TooDeep.sol":756:996 */
    tag_11:
        /* "TooDeep.sol":788:794 */
      dupx(0x15)
        /* "TooDeep.sol":780:785 */
      dup2
        /* "TooDeep.sol":780:794 */
      lt
        /* "TooDeep.sol":756:996 */
      iszero
      tag_12
      jumpi
        /* "TooDeep.sol":828:829 */
      dup2
        /* "TooDeep.sol":823:829 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "TooDeep.sol":836:837 */
      dupx(0x13)
        /* "TooDeep.sol":831:837 */
      dupx(0x13)
      add
      swapx(0x12)
      pop
      pop(dupx(0x12))
        /* "TooDeep.sol":844:845 */
      dupx(0x12)
        /* "TooDeep.sol":839:845 */
      dupx(0x12)
      add
      swapx(0x11)
      pop
      pop(dupx(0x11))
        /* "TooDeep.sol":852:853 */
      dupx(0x11)
        /* "TooDeep.sol":847:853 */
      dupx(0x11)
      add
      swap16
      pop
      dup16
      pop
        /* "TooDeep.sol":860:861 */
      dup16
        /* "TooDeep.sol":855:861 */
      dup16
      add
      swap15
      pop
      dup15
      pop
        /* "TooDeep.sol":868:869 */
      dup15
        /* "TooDeep.sol":863:869 */
      dup15
      add
      swap14
      pop
      dup14
      pop
        /* "TooDeep.sol":876:877 */
      dup14
        /* "TooDeep.sol":871:877 */
      dup14
      add
      swap13
      pop
      dup13
      pop
        /* "TooDeep.sol":884:885 */
      dup13
        /* "TooDeep.sol":879:885 */
      dup13
      add
      swap12
      pop
      dup12
      pop
        /* "TooDeep.sol":892:893 */
      dup12
        /* "TooDeep.sol":887:893 */
      dup12
      add
      swap11
      pop
      dup11
      pop
        /* "TooDeep.sol":916:917 */
      dup11
        /* "TooDeep.sol":911:917 */
      dup11
      add
      swap10
      pop
      dup10
      pop
        /* "TooDeep.sol":924:925 */
      dup10
        /* "TooDeep.sol":919:925 */
      dup10
      add
      swap9
      pop
      dup9
      pop
        /* "TooDeep.sol":932:933 */
      dup9
        /* "TooDeep.sol":927:933 */
      dup9
      add
      swap8
      pop
      dup8
      pop
        /* "TooDeep.sol":940:941 */
      dup8
        /* "TooDeep.sol":935:941 */
      dup8
      add
      swap7
      pop
      dup7
      pop
        /* "TooDeep.sol":948:949 */
      dup7
        /* "TooDeep.sol":943:949 */
      dup7
      add
      swap6
      pop
      dup6
      pop
        /* "TooDeep.sol":956:957 */
      dup6
        /* "TooDeep.sol":951:957 */
      dup6
      add
      swap5
      pop
      dup5
      pop
        /* "TooDeep.sol":964:965 */
      dup5
        /* "TooDeep.sol":959:965 */
      dup5
      add
      swap4
      pop
      dup4
      pop
        /* "TooDeep.sol":972:973 */
      dup4
        /* "TooDeep.sol":967:973 */
      dup4
      add
      swap3
      pop
      dup3
      pop
        /* "TooDeep.sol":980:981 */
      dup3
        /* "TooDeep.sol":975:981 */
      dup3
      add
      swap2
      pop
      dup2
      pop
        /* "TooDeep.sol":756:996 */
    tag_13:
        /* "TooDeep.sol":796:803 */
      dup1
      dup1
      0x01
      add
      swap2
      pop
      pop
        /* "TooDeep.sol":756:996 */
      jump(tag_11)
    tag_12:
      pop
        /* "TooDeep.sol":1084:1085 */
      dup1
        /* "TooDeep.sol":1080:1081 */
      dup3
        /* "TooDeep.sol":1076:1077 */
      dup5
        /* "TooDeep.sol":1072:1073 */
      dup7
        /* "TooDeep.sol":1068:1069 */
      dup9
        /* "TooDeep.sol":1064:1065 */
      dup11
        /* "TooDeep.sol":1060:1061 */
      dup13
        /* "TooDeep.sol":1056:1057 */
      dup15
        /* "TooDeep.sol":1052:1053 */
      dupx(0x11)
        /* "TooDeep.sol":1048:1049 */
      dupx(0x13)
        /* "TooDeep.sol":1044:1045 */
      dupx(0x15)
        /* "TooDeep.sol":1040:1041 */
      dupx(0x17)
        /* "TooDeep.sol":1036:1037 */
      dupx(0x19)
        /* "TooDeep.sol":1032:1033 */
      dupx(0x1b)
        /* "TooDeep.sol":1028:1029 */
      dupx(0x1d)
        /* "TooDeep.sol":1024:1025 */
      dupx(0x1f)
        /* "TooDeep.sol":1020:1021 */
      dupx(0x21)
        /* "TooDeep.sol":1016:1017 */
      dupx(0x23)
        /* "TooDeep.sol":1016:1021 */
      add
        /* "TooDeep.sol":1016:1025 */
      add
        /* "TooDeep.sol":1016:1029 */
      add
        /* "TooDeep.sol":1016:1033 */
      add
        /* "TooDeep.sol":1016:1037 */
      add
        /* "TooDeep.sol":1016:1041 */
      add
        /* "TooDeep.sol":1016:1045 */
      add
        /* "TooDeep.sol":1016:1049 */
      add
        /* "TooDeep.sol":1016:1053 */
      add
        /* "TooDeep.sol":1016:1057 */
      add
        /* "TooDeep.sol":1016:1061 */
      add
        /* "TooDeep.sol":1016:1065 */
      add
        /* "TooDeep.sol":1016:1069 */
      add
        /* "TooDeep.sol":1016:1073 */
      add
        /* "TooDeep.sol":1016:1077 */
      add
        /* "TooDeep.sol":1016:1081 */
      add
        /* "TooDeep.sol":1016:1085 */
      add
        /* "TooDeep.sol":1009:1085 */
      swapx(0x13)
      pop
      pop
      pop
      pop
      pop
      pop
      pop
      pop
      pop
      pop
      pop
      pop
      pop
      pop
      pop
      pop
      pop
      pop
      pop
      jump(tag_10)
        /* "TooDeep.sol":330:1096 */
      pop
      pop
      pop
      pop
      pop
      pop
      pop
      pop
      pop
      pop
      pop
      pop
      pop
      pop
      pop
      pop
      pop
      pop
        /* "TooDeep.sol":244:1102 */
    tag_10:
      swap3
      swap2
      pop
      pop
      jump	// out
        /* "#utility.yul":7:82 */
      jump(tag_21)
    tag_14:
        /* "#utility.yul":40:46 */
      0x00
        /* "#utility.yul":73:75 */
      0x40
        /* "#utility.yul":67:76 */
      mload
        /* "#utility.yul":57:76 */
      swap1
      pop
        /* "#utility.yul":7:82 */
    tag_22:
      swap1
      jump	// out
        /* "#utility.yul":88:205 */
    tag_15:
        /* "#utility.yul":197:198 */
      0x00
        /* "#utility.yul":194:195 */
      0x00
        /* "#utility.yul":187:199 */
      revert
        /* "#utility.yul":88:205 */
    tag_23:
      jump	// out
        /* "#utility.yul":211:328 */
    tag_16:
        /* "#utility.yul":320:321 */
      0x00
        /* "#utility.yul":317:318 */
      0x00
        /* "#utility.yul":310:322 */
      revert
        /* "#utility.yul":211:328 */
    tag_24:
      jump	// out
        /* "#utility.yul":334:411 */
    tag_17:
        /* "#utility.yul":371:378 */
      0x00
        /* "#utility.yul":400:405 */
      dup2
        /* "#utility.yul":389:405 */
      swap1
      pop
        /* "#utility.yul":334:411 */
    tag_25:
      swap2
      swap1
      pop
      jump	// out
        /* "#utility.yul":417:539 */
    tag_18:
        /* "#utility.yul":490:514 */
      tag_27
        /* "#utility.yul":508:513 */
      dup2
        /* "#utility.yul":490:514 */
      tag_17
      jump	// in
    tag_27:
        /* "#utility.yul":483:488 */
      dup2
        /* "#utility.yul":480:515 */
      eq
        /* "#utility.yul":473:516 */
      iszero
        /* "#utility.yul":470:533 */
      iszero
      tag_28
      jumpi
        /* "#utility.yul":529:530 */
      0x00
        /* "#utility.yul":526:527 */
      0x00
        /* "#utility.yul":519:531 */
      revert
        /* "#utility.yul":470:533 */
    tag_28:
        /* "#utility.yul":417:539 */
      pop
    tag_26:
      jump	// out
        /* "#utility.yul":545:684 */
    tag_19:
        /* "#utility.yul":591:596 */
      0x00
        /* "#utility.yul":629:635 */
      dup2
        /* "#utility.yul":616:636 */
      calldataload
        /* "#utility.yul":607:636 */
      swap1
      pop
        /* "#utility.yul":645:678 */
      tag_30
        /* "#utility.yul":672:677 */
      dup2
        /* "#utility.yul":645:678 */
      tag_18
      jump	// in
    tag_30:
        /* "#utility.yul":545:684 */
    tag_29:
      swap3
      swap2
      pop
      pop
      jump	// out
        /* "#utility.yul":690:1164 */
    tag_6:
        /* "#utility.yul":758:764 */
      0x00
        /* "#utility.yul":766:772 */
      0x00
        /* "#utility.yul":815:817 */
      0x40
        /* "#utility.yul":803:812 */
      dup4
        /* "#utility.yul":794:801 */
      dup6
        /* "#utility.yul":790:813 */
      sub
        /* "#utility.yul":786:818 */
      slt
        /* "#utility.yul":783:902 */
      iszero
      tag_32
      jumpi
        /* "#utility.yul":821:900 */
      tag_33
      tag_15
      jump	// in
    tag_33:
        /* "#utility.yul":783:902 */
    tag_32:
        /* "#utility.yul":941:942 */
      0x00
        /* "#utility.yul":966:1019 */
      tag_34
        /* "#utility.yul":1011:1018 */
      dup6
        /* "#utility.yul":1002:1008 */
      dup3
        /* "#utility.yul":991:1000 */
      dup7
        /* "#utility.yul":987:1009 */
      add
        /* "#utility.yul":966:1019 */
      tag_19
      jump	// in
    tag_34:
        /* "#utility.yul":956:1019 */
      swap3
      pop
        /* "#utility.yul":912:1029 */
      pop
        /* "#utility.yul":1068:1070 */
      0x20
        /* "#utility.yul":1094:1147 */
      tag_35
        /* "#utility.yul":1139:1146 */
      dup6
        /* "#utility.yul":1130:1136 */
      dup3
        /* "#utility.yul":1119:1128 */
      dup7
        /* "#utility.yul":1115:1137 */
      add
        /* "#utility.yul":1094:1147 */
      tag_19
      jump	// in
    tag_35:
        /* "#utility.yul":1084:1147 */
      swap2
      pop
        /* "#utility.yul":1039:1157 */
      pop
        /* "#utility.yul":690:1164 */
    tag_31:
      swap3
      pop
      swap3
      swap1
      pop
      jump	// out
        /* "#utility.yul":1170:1288 */
    tag_20:
        /* "#utility.yul":1257:1281 */
      tag_37
        /* "#utility.yul":1275:1280 */
      dup2
        /* "#utility.yul":1257:1281 */
      tag_17
      jump	// in
    tag_37:
        /* "#utility.yul":1252:1255 */
      dup3
        /* "#utility.yul":1245:1282 */
      mstore
        /* "#utility.yul":1170:1288 */
      pop
      pop
    tag_36:
      jump	// out
        /* "#utility.yul":1294:1516 */
    tag_9:
        /* "#utility.yul":1387:1391 */
      0x00
        /* "#utility.yul":1425:1427 */
      0x20
        /* "#utility.yul":1414:1423 */
      dup3
        /* "#utility.yul":1410:1428 */
      add
        /* "#utility.yul":1402:1428 */
      swap1
      pop
        /* "#utility.yul":1438:1509 */
      tag_39
        /* "#utility.yul":1506:1507 */
      0x00
        /* "#utility.yul":1495:1504 */
      dup4
        /* "#utility.yul":1491:1508 */
      add
        /* "#utility.yul":1482:1488 */
      dup5
        /* "#utility.yul":1438:1509 */
      tag_20
      jump	// in
    tag_39:
        /* "#utility.yul":1294:1516 */
    tag_38:
      swap3
      swap2
      pop
      pop
      jump	// out
    tag_21:

    auxdata: 0xa2646970667358221220d0ddabaf977586e1371ff3324c85cb8c0016da1c38bcae8d31e7f071305c9a7b64736f6c63430008220033
}

