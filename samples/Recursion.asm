
======= Recursion.sol:Recursion =======
EVM assembly:
    /* "Recursion.sol":212:1353 */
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
        /* "Recursion.sol":212:1353 */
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
      0x83011fce
      eq
      tag_3
      jumpi
      jump(tag_2)
    tag_2:
      revert(0x00, 0x00)
        /* "Recursion.sol":237:1351 */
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
        /* "Recursion.sol":298:309 */
      0x00
        /* "Recursion.sol":334:335 */
      0x00
        /* "Recursion.sol":325:330 */
      dup3
        /* "Recursion.sol":325:335 */
      eq
        /* "Recursion.sol":321:345 */
      iszero
      tag_11
      jumpi
        /* "Recursion.sol":344:345 */
      dup3
        /* "Recursion.sol":337:345 */
      swap1
      pop
      jump(tag_10)
        /* "Recursion.sol":321:345 */
    tag_11:
        /* "Recursion.sol":379:388 */
      0x00
        /* "Recursion.sol":399:402 */
      0x65
        /* "Recursion.sol":395:396 */
      dup5
        /* "Recursion.sol":391:392 */
      dup6
        /* "Recursion.sol":391:396 */
      mul
        /* "Recursion.sol":391:402 */
      dup2
      iszero
      iszero
      tag_12
      jumpi
      tag_13
      tag_14
      jump	// in
    tag_13:
    tag_12:
      mod
        /* "Recursion.sol":379:402 */
      swap1
      pop
        /* "Recursion.sol":404:413 */
      0x00
        /* "Recursion.sol":424:427 */
      0x65
        /* "Recursion.sol":420:421 */
      dup6
        /* "Recursion.sol":416:417 */
      dup4
        /* "Recursion.sol":416:421 */
      mul
        /* "Recursion.sol":416:427 */
      dup2
      iszero
      iszero
      tag_15
      jumpi
      tag_16
      tag_14
      jump	// in
    tag_16:
    tag_15:
      mod
        /* "Recursion.sol":404:427 */
      swap1
      pop
        /* "Recursion.sol":429:438 */
      0x00
        /* "Recursion.sol":449:452 */
      0x65
        /* "Recursion.sol":445:446 */
      dup7
        /* "Recursion.sol":441:442 */
      dup4
        /* "Recursion.sol":441:446 */
      mul
        /* "Recursion.sol":441:452 */
      dup2
      iszero
      iszero
      tag_17
      jumpi
      tag_18
      tag_14
      jump	// in
    tag_18:
    tag_17:
      mod
        /* "Recursion.sol":429:452 */
      swap1
      pop
        /* "Recursion.sol":466:475 */
      0x00
        /* "Recursion.sol":486:489 */
      0x65
        /* "Recursion.sol":482:483 */
      dup8
        /* "Recursion.sol":478:479 */
      dup4
        /* "Recursion.sol":478:483 */
      mul
        /* "Recursion.sol":478:489 */
      dup2
      iszero
      iszero
      tag_19
      jumpi
      tag_20
      tag_14
      jump	// in
    tag_20:
    tag_19:
      mod
        /* "Recursion.sol":466:489 */
      swap1
      pop
        /* "Recursion.sol":491:500 */
      0x00
        /* "Recursion.sol":511:514 */
      0x65
        /* "Recursion.sol":507:508 */
      dup9
        /* "Recursion.sol":503:504 */
      dup4
        /* "Recursion.sol":503:508 */
      mul
        /* "Recursion.sol":503:514 */
      dup2
      iszero
      iszero
      tag_21
      jumpi
      tag_22
      tag_14
      jump	// in
    tag_22:
    tag_21:
      mod
        /* "Recursion.sol":491:514 */
      swap1
      pop
        /* "Recursion.sol":516:525 */
      0x00
        /* "Recursion.sol":536:539 */
      0x65
        /* "Recursion.sol":532:533 */
      dup10
        /* "Recursion.sol":528:529 */
      dup4
        /* "Recursion.sol":528:533 */
      mul
        /* "Recursion.sol":528:539 */
      dup2
      iszero
      iszero
      tag_23
      jumpi
      tag_24
      tag_14
      jump	// in
    tag_24:
    tag_23:
      mod
        /* "Recursion.sol":516:539 */
      swap1
      pop
        /* "Recursion.sol":553:562 */
      0x00
        /* "Recursion.sol":573:576 */
      0x65
        /* "Recursion.sol":569:570 */
      dup11
        /* "Recursion.sol":565:566 */
      dup4
        /* "Recursion.sol":565:570 */
      mul
        /* "Recursion.sol":565:576 */
      dup2
      iszero
      iszero
      tag_25
      jumpi
      tag_26
      tag_14
      jump	// in
    tag_26:
    tag_25:
      mod
        /* "Recursion.sol":553:576 */
      swap1
      pop
        /* "Recursion.sol":578:587 */
      0x00
        /* "Recursion.sol":598:601 */
      0x65
        /* "Recursion.sol":594:595 */
      dup12
        /* "Recursion.sol":590:591 */
      dup4
        /* "Recursion.sol":590:595 */
      mul
        /* "Recursion.sol":590:601 */
      dup2
      iszero
      iszero
      tag_27
      jumpi
      tag_28
      tag_14
      jump	// in
    tag_28:
    tag_27:
      mod
        /* "Recursion.sol":578:601 */
      swap1
      pop
        /* "Recursion.sol":603:612 */
      0x00
        /* "Recursion.sol":623:626 */
      0x65
        /* "Recursion.sol":619:620 */
      dup13
        /* "Recursion.sol":615:616 */
      dup4
        /* "Recursion.sol":615:620 */
      mul
        /* "Recursion.sol":615:626 */
      dup2
      iszero
      iszero
      tag_29
      jumpi
      tag_30
      tag_14
      jump	// in
    tag_30:
    tag_29:
      mod
        /* "Recursion.sol":603:626 */
      swap1
      pop
        /* "Recursion.sol":640:649 */
      0x00
        /* "Recursion.sol":660:663 */
      0x65
        /* "Recursion.sol":656:657 */
      dup14
        /* "Recursion.sol":652:653 */
      dup4
        /* "Recursion.sol":652:657 */
      mul
        /* "Recursion.sol":652:663 */
      dup2
      iszero
      iszero
      tag_31
      jumpi
      tag_32
      tag_14
      jump	// in
    tag_32:
    tag_31:
      mod
        /* "Recursion.sol":640:663 */
      swap1
      pop
        /* "Recursion.sol":665:674 */
      0x00
        /* "Recursion.sol":685:688 */
      0x65
        /* "Recursion.sol":681:682 */
      dup15
        /* "Recursion.sol":677:678 */
      dup4
        /* "Recursion.sol":677:682 */
      mul
        /* "Recursion.sol":677:688 */
      dup2
      iszero
      iszero
      tag_33
      jumpi
      tag_34
      tag_14
      jump	// in
    tag_34:
    tag_33:
      mod
        /* "Recursion.sol":665:688 */
      swap1
      pop
        /* "Recursion.sol":690:699 */
      0x00
        /* "Recursion.sol":710:713 */
      0x65
        /* "Recursion.sol":706:707 */
      dup16
        /* "Recursion.sol":702:703 */
      dup4
        /* "Recursion.sol":702:707 */
      mul
        /* "Recursion.sol":702:713 */
      dup2
      iszero
      iszero
      tag_35
      jumpi
      tag_36
      tag_14
      jump	// in
    tag_36:
    tag_35:
      mod
        /* "Recursion.sol":690:713 */
      swap1
      pop
        /* "Recursion.sol":727:736 */
      0x00
        /* "Recursion.sol":747:750 */
      0x65
        /* "Recursion.sol":743:744 */
      dupx(0x11)
        /* "Recursion.sol":739:740 */
      dup4
        /* "Recursion.sol":739:744 */
      mul
        /* "Recursion.sol":739:750 */
      dup2
      iszero
      iszero
      tag_37
      jumpi
      tag_38
      tag_14
      jump	// in
    tag_38:
    tag_37:
      mod
        /* "Recursion.sol":727:750 */
      swap1
      pop
        /* "Recursion.sol":752:761 */
      0x00
        /* "Recursion.sol":772:775 */
      0x65
        /* "Recursion.sol":768:769 */
      dupx(0x12)
        /* "Recursion.sol":764:765 */
      dup4
        /* "Recursion.sol":764:769 */
      mul
        /* "Recursion.sol":764:775 */
      dup2
      iszero
      iszero
      tag_39
      jumpi
      tag_40
      tag_14
      jump	// in
    tag_40:
    tag_39:
      mod
        /* "Recursion.sol":752:775 */
      swap1
      pop
        /* "Recursion.sol":777:786 */
      0x00
        /* "Recursion.sol":797:800 */
      0x65
        /* "Recursion.sol":793:794 */
      dupx(0x13)
        /* "Recursion.sol":789:790 */
      dup4
        /* "Recursion.sol":789:794 */
      mul
        /* "Recursion.sol":789:800 */
      dup2
      iszero
      iszero
      tag_41
      jumpi
      tag_42
      tag_14
      jump	// in
    tag_42:
    tag_41:
      mod
        /* "Recursion.sol":777:800 */
      swap1
      pop
        /* "Recursion.sol":814:823 */
      0x00
        /* "Recursion.sol":834:837 */
      0x65
        /* "Recursion.sol":830:831 */
      dupx(0x14)
        /* "Recursion.sol":826:827 */
      dup4
        /* "Recursion.sol":826:831 */
      mul
        /* "Recursion.sol":826:837 */
      dup2
      iszero
      iszero
      tag_43
      jumpi
      tag_44
      tag_14
      jump	// in
    tag_44:
    tag_43:
      mod
        /* "Recursion.sol":814:837 */
      swap1
      pop
        /* "Recursion.sol":839:848 */
      0x00
        /* "Recursion.sol":859:862 */
      0x65
        /* "Recursion.sol":855:856 */
      dupx(0x15)
        /* "Recursion.sol":851:852 */
      dup4
        /* "Recursion.sol":851:856 */
      mul
        /* "Recursion.sol":851:862 */
      dup2
      iszero
      iszero
      tag_45
      jumpi
      tag_46
      tag_14
      jump	// in
    tag_46:
    tag_45:
      mod
        /* "Recursion.sol":839:862 */
      swap1
      pop
        /* "Recursion.sol":864:873 */
      0x00
        /* "Recursion.sol":884:887 */
      0x65
        /* "Recursion.sol":880:881 */
      dupx(0x16)
        /* "Recursion.sol":876:877 */
      dup4
        /* "Recursion.sol":876:881 */
      mul
        /* "Recursion.sol":876:887 */
      dup2
      iszero
      iszero
      tag_47
      jumpi
      tag_48
      tag_14
      jump	// in
    tag_48:
    tag_47:
      mod
        /* "Recursion.sol":864:887 */
      swap1
      pop
        /* "Recursion.sol":908:926 */
      tag_49
        /* "Recursion.sol":913:914 */
      dup2
        /* "Recursion.sol":924:925 */
      0x01
        /* "Recursion.sol":916:921 */
      dupx(0x17)
        /* "Recursion.sol":916:925 */
      sub
        /* "Recursion.sol":908:912 */
      tag_7
        /* "Recursion.sol":908:926 */
      0xffffffff
      and
      jump	// in
    tag_49:
        /* "Recursion.sol":902:926 */
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":947:948 */
      dupx(0x12)
        /* "Recursion.sol":940:948 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":957:958 */
      dup1
        /* "Recursion.sol":950:958 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":967:968 */
      dupx(0x11)
        /* "Recursion.sol":960:968 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":977:978 */
      dup2
        /* "Recursion.sol":970:978 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":987:988 */
      dup16
        /* "Recursion.sol":980:988 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":997:998 */
      dup3
        /* "Recursion.sol":990:998 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1007:1008 */
      dup15
        /* "Recursion.sol":1000:1008 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1017:1018 */
      dup4
        /* "Recursion.sol":1010:1018 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1027:1028 */
      dup14
        /* "Recursion.sol":1020:1028 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1049:1050 */
      dup5
        /* "Recursion.sol":1042:1050 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1059:1060 */
      dup13
        /* "Recursion.sol":1052:1060 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1069:1070 */
      dup6
        /* "Recursion.sol":1062:1070 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1079:1080 */
      dup12
        /* "Recursion.sol":1072:1080 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1089:1090 */
      dup7
        /* "Recursion.sol":1082:1090 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1099:1100 */
      dup11
        /* "Recursion.sol":1092:1100 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1109:1110 */
      dup8
        /* "Recursion.sol":1102:1110 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1119:1120 */
      dup10
        /* "Recursion.sol":1112:1120 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1129:1130 */
      dup9
        /* "Recursion.sol":1122:1130 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1151:1152 */
      dupx(0x12)
        /* "Recursion.sol":1144:1152 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1161:1162 */
      dupx(0x11)
        /* "Recursion.sol":1154:1162 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1171:1172 */
      dup16
        /* "Recursion.sol":1164:1172 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1181:1182 */
      dup15
        /* "Recursion.sol":1174:1182 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1191:1192 */
      dup14
        /* "Recursion.sol":1184:1192 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1201:1202 */
      dup13
        /* "Recursion.sol":1194:1202 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1211:1212 */
      dup12
        /* "Recursion.sol":1204:1212 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1221:1222 */
      dup11
        /* "Recursion.sol":1214:1222 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1231:1232 */
      dup10
        /* "Recursion.sol":1224:1232 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1253:1254 */
      dup9
        /* "Recursion.sol":1246:1254 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1263:1264 */
      dup8
        /* "Recursion.sol":1256:1264 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1273:1274 */
      dup7
        /* "Recursion.sol":1266:1274 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1283:1284 */
      dup6
        /* "Recursion.sol":1276:1284 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1293:1294 */
      dup5
        /* "Recursion.sol":1286:1294 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1303:1304 */
      dup4
        /* "Recursion.sol":1296:1304 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1313:1314 */
      dup3
        /* "Recursion.sol":1306:1314 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1323:1324 */
      dup2
        /* "Recursion.sol":1316:1324 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":1333:1334 */
      dup1
        /* "Recursion.sol":1326:1334 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "Recursion.sol":355:1345 */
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
        /* "Recursion.sol":237:1351 */
    tag_10:
      swap3
      swap2
      pop
      pop
      jump	// out
        /* "#utility.yul":7:82 */
      jump(tag_57)
    tag_50:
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
    tag_58:
      swap1
      jump	// out
        /* "#utility.yul":88:205 */
    tag_51:
        /* "#utility.yul":197:198 */
      0x00
        /* "#utility.yul":194:195 */
      0x00
        /* "#utility.yul":187:199 */
      revert
        /* "#utility.yul":88:205 */
    tag_59:
      jump	// out
        /* "#utility.yul":211:328 */
    tag_52:
        /* "#utility.yul":320:321 */
      0x00
        /* "#utility.yul":317:318 */
      0x00
        /* "#utility.yul":310:322 */
      revert
        /* "#utility.yul":211:328 */
    tag_60:
      jump	// out
        /* "#utility.yul":334:411 */
    tag_53:
        /* "#utility.yul":371:378 */
      0x00
        /* "#utility.yul":400:405 */
      dup2
        /* "#utility.yul":389:405 */
      swap1
      pop
        /* "#utility.yul":334:411 */
    tag_61:
      swap2
      swap1
      pop
      jump	// out
        /* "#utility.yul":417:539 */
    tag_54:
        /* "#utility.yul":490:514 */
      tag_63
        /* "#utility.yul":508:513 */
      dup2
        /* "#utility.yul":490:514 */
      tag_53
      jump	// in
    tag_63:
        /* "#utility.yul":483:488 */
      dup2
        /* "#utility.yul":480:515 */
      eq
        /* "#utility.yul":473:516 */
      iszero
        /* "#utility.yul":470:533 */
      iszero
      tag_64
      jumpi
        /* "#utility.yul":529:530 */
      0x00
        /* "#utility.yul":526:527 */
      0x00
        /* "#utility.yul":519:531 */
      revert
        /* "#utility.yul":470:533 */
    tag_64:
        /* "#utility.yul":417:539 */
      pop
    tag_62:
      jump	// out
        /* "#utility.yul":545:684 */
    tag_55:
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
      tag_66
        /* "#utility.yul":672:677 */
      dup2
        /* "#utility.yul":645:678 */
      tag_54
      jump	// in
    tag_66:
        /* "#utility.yul":545:684 */
    tag_65:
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
      tag_68
      jumpi
        /* "#utility.yul":821:900 */
      tag_69
      tag_51
      jump	// in
    tag_69:
        /* "#utility.yul":783:902 */
    tag_68:
        /* "#utility.yul":941:942 */
      0x00
        /* "#utility.yul":966:1019 */
      tag_70
        /* "#utility.yul":1011:1018 */
      dup6
        /* "#utility.yul":1002:1008 */
      dup3
        /* "#utility.yul":991:1000 */
      dup7
        /* "#utility.yul":987:1009 */
      add
        /* "#utility.yul":966:1019 */
      tag_55
      jump	// in
    tag_70:
        /* "#utility.yul":956:1019 */
      swap3
      pop
        /* "#utility.yul":912:1029 */
      pop
        /* "#utility.yul":1068:1070 */
      0x20
        /* "#utility.yul":1094:1147 */
      tag_71
        /* "#utility.yul":1139:1146 */
      dup6
        /* "#utility.yul":1130:1136 */
      dup3
        /* "#utility.yul":1119:1128 */
      dup7
        /* "#utility.yul":1115:1137 */
      add
        /* "#utility.yul":1094:1147 */
      tag_55
      jump	// in
    tag_71:
        /* "#utility.yul":1084:1147 */
      swap2
      pop
        /* "#utility.yul":1039:1157 */
      pop
        /* "#utility.yul":690:1164 */
    tag_67:
      swap3
      pop
      swap3
      swap1
      pop
      jump	// out
        /* "#utility.yul":1170:1288 */
    tag_56:
        /* "#utility.yul":1257:1281 */
      tag_73
        /* "#utility.yul":1275:1280 */
      dup2
        /* "#utility.yul":1257:1281 */
      tag_53
      jump	// in
    tag_73:
        /* "#utility.yul":1252:1255 */
      dup3
        /* "#utility.yul":1245:1282 */
      mstore
        /* "#utility.yul":1170:1288 */
      pop
      pop
    tag_72:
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
      tag_75
        /* "#utility.yul":1506:1507 */
      0x00
        /* "#utility.yul":1495:1504 */
      dup4
        /* "#utility.yul":1491:1508 */
      add
        /* "#utility.yul":1482:1488 */
      dup5
        /* "#utility.yul":1438:1509 */
      tag_56
      jump	// in
    tag_75:
        /* "#utility.yul":1294:1516 */
    tag_74:
      swap3
      swap2
      pop
      pop
      jump	// out
        /* "#utility.yul":1522:1702 */
    tag_14:
        /* "#utility.yul":1570:1647 */
      0x4e487b7100000000000000000000000000000000000000000000000000000000
        /* "#utility.yul":1567:1568 */
      0x00
        /* "#utility.yul":1560:1648 */
      mstore
        /* "#utility.yul":1667:1671 */
      0x12
        /* "#utility.yul":1664:1665 */
      0x04
        /* "#utility.yul":1657:1672 */
      mstore
        /* "#utility.yul":1691:1695 */
      0x24
        /* "#utility.yul":1688:1689 */
      0x00
        /* "#utility.yul":1681:1696 */
      revert
        /* "#utility.yul":1522:1702 */
    tag_76:
      jump	// out
    tag_57:

    auxdata: 0xa26469706673582212208cbca47003252d81d87c988d92fc7865a6fd767a0cd46f240bb86ac2d2744e7464736f6c63430008220033
}

