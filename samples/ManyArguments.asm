
======= ManyArguments.sol:ManyArguments =======
EVM assembly:
    /* "ManyArguments.sol":114:963 */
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
        /* "ManyArguments.sol":114:963 */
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
      0xf360234c
      eq
      tag_3
      jumpi
      jump(tag_2)
    tag_2:
      revert(0x00, 0x00)
        /* "ManyArguments.sol":199:469 */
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
      swap3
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
        /* "ManyArguments.sol":261:268 */
      0x00
        /* "ManyArguments.sol":270:277 */
      0x00
        /* "ManyArguments.sol":310:374 */
      tag_11
        /* "ManyArguments.sol":314:315 */
      dup5
        /* "ManyArguments.sol":317:318 */
      0x01
        /* "ManyArguments.sol":320:321 */
      dup7
        /* "ManyArguments.sol":323:324 */
      0x02
        /* "ManyArguments.sol":326:327 */
      dup9
        /* "ManyArguments.sol":329:330 */
      0x03
        /* "ManyArguments.sol":332:333 */
      dup11
        /* "ManyArguments.sol":335:336 */
      0x04
        /* "ManyArguments.sol":338:339 */
      dup13
        /* "ManyArguments.sol":341:342 */
      0x05
        /* "ManyArguments.sol":344:345 */
      dup14
        /* "ManyArguments.sol":347:348 */
      0x06
        /* "ManyArguments.sol":350:351 */
      dup16
        /* "ManyArguments.sol":353:354 */
      0x07
        /* "ManyArguments.sol":356:357 */
      dupx(0x12)
        /* "ManyArguments.sol":359:360 */
      0x08
        /* "ManyArguments.sol":362:363 */
      dupx(0x14)
        /* "ManyArguments.sol":365:366 */
      0x09
        /* "ManyArguments.sol":368:369 */
      dupx(0x16)
        /* "ManyArguments.sol":371:373 */
      0x0a
        /* "ManyArguments.sol":310:313 */
      tag_12
        /* "ManyArguments.sol":310:374 */
      0xffffffff
      and
      jump	// in
    tag_11:
        /* "ManyArguments.sol":388:452 */
      tag_13
        /* "ManyArguments.sol":392:393 */
      dup5
        /* "ManyArguments.sol":395:396 */
      0x01
        /* "ManyArguments.sol":398:399 */
      dup7
        /* "ManyArguments.sol":401:402 */
      0x02
        /* "ManyArguments.sol":404:405 */
      dup9
        /* "ManyArguments.sol":407:408 */
      0x03
        /* "ManyArguments.sol":410:411 */
      dup11
        /* "ManyArguments.sol":413:414 */
      0x04
        /* "ManyArguments.sol":416:417 */
      dup13
        /* "ManyArguments.sol":419:420 */
      0x05
        /* "ManyArguments.sol":422:423 */
      dup16
        /* "ManyArguments.sol":425:426 */
      0x06
        /* "ManyArguments.sol":428:429 */
      dupx(0x12)
        /* "ManyArguments.sol":431:432 */
      0x07
        /* "ManyArguments.sol":434:435 */
      dupx(0x14)
        /* "ManyArguments.sol":437:438 */
      0x08
        /* "ManyArguments.sol":440:441 */
      dupx(0x16)
        /* "ManyArguments.sol":443:444 */
      0x09
        /* "ManyArguments.sol":446:447 */
      dupx(0x18)
        /* "ManyArguments.sol":449:451 */
      0x0a
        /* "ManyArguments.sol":388:391 */
      tag_12
        /* "ManyArguments.sol":388:452 */
      0xffffffff
      and
      jump	// in
    tag_13:
        /* "ManyArguments.sol":289:462 */
      swap2
      pop
      swap2
      pop
      jump(tag_10)
        /* "ManyArguments.sol":199:469 */
    tag_10:
      swap3
      pop
      swap3
      swap1
      pop
      jump	// out
        /* "ManyArguments.sol":475:961 */
    tag_12:
        /* "ManyArguments.sol":781:788 */
      0x00
        /* "ManyArguments.sol":942:944 */
      dup2
        /* "ManyArguments.sol":937:939 */
      dup4
        /* "ManyArguments.sol":937:944 */
      mul
        /* "ManyArguments.sol":932:934 */
      dup5
        /* "ManyArguments.sol":927:929 */
      dup7
        /* "ManyArguments.sol":927:934 */
      mul
        /* "ManyArguments.sol":922:924 */
      dup8
        /* "ManyArguments.sol":917:919 */
      dup10
        /* "ManyArguments.sol":917:924 */
      mul
        /* "ManyArguments.sol":912:914 */
      dup11
        /* "ManyArguments.sol":907:909 */
      dup13
        /* "ManyArguments.sol":907:914 */
      mul
        /* "ManyArguments.sol":902:904 */
      dup14
        /* "ManyArguments.sol":897:899 */
      dup16
        /* "ManyArguments.sol":897:904 */
      mul
        /* "ManyArguments.sol":876:878 */
      dupx(0x11)
        /* "ManyArguments.sol":871:873 */
      dupx(0x13)
        /* "ManyArguments.sol":871:878 */
      mul
        /* "ManyArguments.sol":866:868 */
      dupx(0x14)
        /* "ManyArguments.sol":861:863 */
      dupx(0x16)
        /* "ManyArguments.sol":861:868 */
      mul
        /* "ManyArguments.sol":856:858 */
      dupx(0x17)
        /* "ManyArguments.sol":851:853 */
      dupx(0x19)
        /* "ManyArguments.sol":851:858 */
      mul
        /* "ManyArguments.sol":846:848 */
      dupx(0x1a)
        /* "ManyArguments.sol":841:843 */
      dupx(0x1c)
        /* "ManyArguments.sol":841:848 */
      mul
        /* "ManyArguments.sol":836:838 */
      dupx(0x1d)
        /* "ManyArguments.sol":831:833 */
      dupx(0x1f)
        /* "ManyArguments.sol":831:838 */
      mul
        /* "ManyArguments.sol":831:848 */
      add
        /* "ManyArguments.sol":831:858 */
      add
        /* "ManyArguments.sol":831:868 */
      add
        /* "ManyArguments.sol":831:878 */
      add
        /* "ManyArguments.sol":831:904 */
      add
        /* "ManyArguments.sol":831:914 */
      add
        /* "ManyArguments.sol":831:924 */
      add
        /* "ManyArguments.sol":831:934 */
      add
        /* "ManyArguments.sol":831:944 */
      add
        /* "ManyArguments.sol":824:944 */
      swap1
      pop
      jump(tag_14)
        /* "ManyArguments.sol":475:961 */
    tag_14:
      swapx(0x15)
      swapx(0x14)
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
      pop
      jump	// out
        /* "#utility.yul":7:82 */
      jump(tag_22)
    tag_15:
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
    tag_23:
      swap1
      jump	// out
        /* "#utility.yul":88:205 */
    tag_16:
        /* "#utility.yul":197:198 */
      0x00
        /* "#utility.yul":194:195 */
      0x00
        /* "#utility.yul":187:199 */
      revert
        /* "#utility.yul":88:205 */
    tag_24:
      jump	// out
        /* "#utility.yul":211:328 */
    tag_17:
        /* "#utility.yul":320:321 */
      0x00
        /* "#utility.yul":317:318 */
      0x00
        /* "#utility.yul":310:322 */
      revert
        /* "#utility.yul":211:328 */
    tag_25:
      jump	// out
        /* "#utility.yul":334:411 */
    tag_18:
        /* "#utility.yul":371:378 */
      0x00
        /* "#utility.yul":400:405 */
      dup2
        /* "#utility.yul":389:405 */
      swap1
      pop
        /* "#utility.yul":334:411 */
    tag_26:
      swap2
      swap1
      pop
      jump	// out
        /* "#utility.yul":417:539 */
    tag_19:
        /* "#utility.yul":490:514 */
      tag_28
        /* "#utility.yul":508:513 */
      dup2
        /* "#utility.yul":490:514 */
      tag_18
      jump	// in
    tag_28:
        /* "#utility.yul":483:488 */
      dup2
        /* "#utility.yul":480:515 */
      eq
        /* "#utility.yul":473:516 */
      iszero
        /* "#utility.yul":470:533 */
      iszero
      tag_29
      jumpi
        /* "#utility.yul":529:530 */
      0x00
        /* "#utility.yul":526:527 */
      0x00
        /* "#utility.yul":519:531 */
      revert
        /* "#utility.yul":470:533 */
    tag_29:
        /* "#utility.yul":417:539 */
      pop
    tag_27:
      jump	// out
        /* "#utility.yul":545:684 */
    tag_20:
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
      tag_31
        /* "#utility.yul":672:677 */
      dup2
        /* "#utility.yul":645:678 */
      tag_19
      jump	// in
    tag_31:
        /* "#utility.yul":545:684 */
    tag_30:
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
      tag_33
      jumpi
        /* "#utility.yul":821:900 */
      tag_34
      tag_16
      jump	// in
    tag_34:
        /* "#utility.yul":783:902 */
    tag_33:
        /* "#utility.yul":941:942 */
      0x00
        /* "#utility.yul":966:1019 */
      tag_35
        /* "#utility.yul":1011:1018 */
      dup6
        /* "#utility.yul":1002:1008 */
      dup3
        /* "#utility.yul":991:1000 */
      dup7
        /* "#utility.yul":987:1009 */
      add
        /* "#utility.yul":966:1019 */
      tag_20
      jump	// in
    tag_35:
        /* "#utility.yul":956:1019 */
      swap3
      pop
        /* "#utility.yul":912:1029 */
      pop
        /* "#utility.yul":1068:1070 */
      0x20
        /* "#utility.yul":1094:1147 */
      tag_36
        /* "#utility.yul":1139:1146 */
      dup6
        /* "#utility.yul":1130:1136 */
      dup3
        /* "#utility.yul":1119:1128 */
      dup7
        /* "#utility.yul":1115:1137 */
      add
        /* "#utility.yul":1094:1147 */
      tag_20
      jump	// in
    tag_36:
        /* "#utility.yul":1084:1147 */
      swap2
      pop
        /* "#utility.yul":1039:1157 */
      pop
        /* "#utility.yul":690:1164 */
    tag_32:
      swap3
      pop
      swap3
      swap1
      pop
      jump	// out
        /* "#utility.yul":1170:1288 */
    tag_21:
        /* "#utility.yul":1257:1281 */
      tag_38
        /* "#utility.yul":1275:1280 */
      dup2
        /* "#utility.yul":1257:1281 */
      tag_18
      jump	// in
    tag_38:
        /* "#utility.yul":1252:1255 */
      dup3
        /* "#utility.yul":1245:1282 */
      mstore
        /* "#utility.yul":1170:1288 */
      pop
      pop
    tag_37:
      jump	// out
        /* "#utility.yul":1294:1626 */
    tag_9:
        /* "#utility.yul":1415:1419 */
      0x00
        /* "#utility.yul":1453:1455 */
      0x40
        /* "#utility.yul":1442:1451 */
      dup3
        /* "#utility.yul":1438:1456 */
      add
        /* "#utility.yul":1430:1456 */
      swap1
      pop
        /* "#utility.yul":1466:1537 */
      tag_40
        /* "#utility.yul":1534:1535 */
      0x00
        /* "#utility.yul":1523:1532 */
      dup4
        /* "#utility.yul":1519:1536 */
      add
        /* "#utility.yul":1510:1516 */
      dup6
        /* "#utility.yul":1466:1537 */
      tag_21
      jump	// in
    tag_40:
        /* "#utility.yul":1547:1619 */
      tag_41
        /* "#utility.yul":1615:1617 */
      0x20
        /* "#utility.yul":1604:1613 */
      dup4
        /* "#utility.yul":1600:1618 */
      add
        /* "#utility.yul":1591:1597 */
      dup5
        /* "#utility.yul":1547:1619 */
      tag_21
      jump	// in
    tag_41:
        /* "#utility.yul":1294:1626 */
    tag_39:
      swap4
      swap3
      pop
      pop
      pop
      jump	// out
    tag_22:

    auxdata: 0xa2646970667358221220a8224b07b7a70bc29cc69b8f0f92cf3b3cabbb880d663f9170761a2e07ab5d7264736f6c63430008220033
}

