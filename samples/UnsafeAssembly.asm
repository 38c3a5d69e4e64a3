
======= UnsafeAssembly.sol:UnsafeAssembly =======
EVM assembly:
    /* "UnsafeAssembly.sol":221:1466 */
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
        /* "UnsafeAssembly.sol":221:1466 */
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
      0x617e7972
      eq
      tag_3
      jumpi
      jump(tag_2)
    tag_2:
      revert(0x00, 0x00)
        /* "UnsafeAssembly.sol":251:1464 */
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
        /* "UnsafeAssembly.sol":317:328 */
      0x00
        /* "UnsafeAssembly.sol":364:373 */
      0x00
        /* "UnsafeAssembly.sol":384:387 */
      0x65
        /* "UnsafeAssembly.sol":380:381 */
      dup5
        /* "UnsafeAssembly.sol":376:377 */
      dup6
        /* "UnsafeAssembly.sol":376:381 */
      mul
        /* "UnsafeAssembly.sol":376:387 */
      dup2
      iszero
      iszero
      tag_11
      jumpi
      tag_12
      tag_13
      jump	// in
    tag_12:
    tag_11:
      mod
        /* "UnsafeAssembly.sol":364:387 */
      swap1
      pop
        /* "UnsafeAssembly.sol":389:398 */
      0x00
        /* "UnsafeAssembly.sol":409:412 */
      0x65
        /* "UnsafeAssembly.sol":405:406 */
      dup6
        /* "UnsafeAssembly.sol":401:402 */
      dup4
        /* "UnsafeAssembly.sol":401:406 */
      mul
        /* "UnsafeAssembly.sol":401:412 */
      dup2
      iszero
      iszero
      tag_14
      jumpi
      tag_15
      tag_13
      jump	// in
    tag_15:
    tag_14:
      mod
        /* "UnsafeAssembly.sol":389:412 */
      swap1
      pop
        /* "UnsafeAssembly.sol":414:423 */
      0x00
        /* "UnsafeAssembly.sol":434:437 */
      0x65
        /* "UnsafeAssembly.sol":430:431 */
      dup7
        /* "UnsafeAssembly.sol":426:427 */
      dup4
        /* "UnsafeAssembly.sol":426:431 */
      mul
        /* "UnsafeAssembly.sol":426:437 */
      dup2
      iszero
      iszero
      tag_16
      jumpi
      tag_17
      tag_13
      jump	// in
    tag_17:
    tag_16:
      mod
        /* "UnsafeAssembly.sol":414:437 */
      swap1
      pop
        /* "UnsafeAssembly.sol":451:460 */
      0x00
        /* "UnsafeAssembly.sol":471:474 */
      0x65
        /* "UnsafeAssembly.sol":467:468 */
      dup8
        /* "UnsafeAssembly.sol":463:464 */
      dup4
        /* "UnsafeAssembly.sol":463:468 */
      mul
        /* "UnsafeAssembly.sol":463:474 */
      dup2
      iszero
      iszero
      tag_18
      jumpi
      tag_19
      tag_13
      jump	// in
    tag_19:
    tag_18:
      mod
        /* "UnsafeAssembly.sol":451:474 */
      swap1
      pop
        /* "UnsafeAssembly.sol":476:485 */
      0x00
        /* "UnsafeAssembly.sol":496:499 */
      0x65
        /* "UnsafeAssembly.sol":492:493 */
      dup9
        /* "UnsafeAssembly.sol":488:489 */
      dup4
        /* "UnsafeAssembly.sol":488:493 */
      mul
        /* "UnsafeAssembly.sol":488:499 */
      dup2
      iszero
      iszero
      tag_20
      jumpi
      tag_21
      tag_13
      jump	// in
    tag_21:
    tag_20:
      mod
        /* "UnsafeAssembly.sol":476:499 */
      swap1
      pop
        /* "UnsafeAssembly.sol":501:510 */
      0x00
        /* "UnsafeAssembly.sol":521:524 */
      0x65
        /* "UnsafeAssembly.sol":517:518 */
      dup10
        /* "UnsafeAssembly.sol":513:514 */
      dup4
        /* "UnsafeAssembly.sol":513:518 */
      mul
        /* "UnsafeAssembly.sol":513:524 */
      dup2
      iszero
      iszero
      tag_22
      jumpi
      tag_23
      tag_13
      jump	// in
    tag_23:
    tag_22:
      mod
        /* "UnsafeAssembly.sol":501:524 */
      swap1
      pop
        /* "UnsafeAssembly.sol":538:547 */
      0x00
        /* "UnsafeAssembly.sol":558:561 */
      0x65
        /* "UnsafeAssembly.sol":554:555 */
      dup11
        /* "UnsafeAssembly.sol":550:551 */
      dup4
        /* "UnsafeAssembly.sol":550:555 */
      mul
        /* "UnsafeAssembly.sol":550:561 */
      dup2
      iszero
      iszero
      tag_24
      jumpi
      tag_25
      tag_13
      jump	// in
    tag_25:
    tag_24:
      mod
        /* "UnsafeAssembly.sol":538:561 */
      swap1
      pop
        /* "UnsafeAssembly.sol":563:572 */
      0x00
        /* "UnsafeAssembly.sol":583:586 */
      0x65
        /* "UnsafeAssembly.sol":579:580 */
      dup12
        /* "UnsafeAssembly.sol":575:576 */
      dup4
        /* "UnsafeAssembly.sol":575:580 */
      mul
        /* "UnsafeAssembly.sol":575:586 */
      dup2
      iszero
      iszero
      tag_26
      jumpi
      tag_27
      tag_13
      jump	// in
    tag_27:
    tag_26:
      mod
        /* "UnsafeAssembly.sol":563:586 */
      swap1
      pop
        /* "UnsafeAssembly.sol":588:597 */
      0x00
        /* "UnsafeAssembly.sol":608:611 */
      0x65
        /* "UnsafeAssembly.sol":604:605 */
      dup13
        /* "UnsafeAssembly.sol":600:601 */
      dup4
        /* "UnsafeAssembly.sol":600:605 */
      mul
        /* "UnsafeAssembly.sol":600:611 */
      dup2
      iszero
      iszero
      tag_28
      jumpi
      tag_29
      tag_13
      jump	// in
    tag_29:
    tag_28:
      mod
        /* "UnsafeAssembly.sol":588:611 */
      swap1
      pop
        /* "UnsafeAssembly.sol":625:634 */
      0x00
        /* "UnsafeAssembly.sol":645:648 */
      0x65
        /* "UnsafeAssembly.sol":641:642 */
      dup14
        /* "UnsafeAssembly.sol":637:638 */
      dup4
        /* "UnsafeAssembly.sol":637:642 */
      mul
        /* "UnsafeAssembly.sol":637:648 */
      dup2
      iszero
      iszero
      tag_30
      jumpi
      tag_31
      tag_13
      jump	// in
    tag_31:
    tag_30:
      mod
        /* "UnsafeAssembly.sol":625:648 */
      swap1
      pop
        /* "UnsafeAssembly.sol":650:659 */
      0x00
        /* "UnsafeAssembly.sol":670:673 */
      0x65
        /* "UnsafeAssembly.sol":666:667 */
      dup15
        /* "UnsafeAssembly.sol":662:663 */
      dup4
        /* "UnsafeAssembly.sol":662:667 */
      mul
        /* "UnsafeAssembly.sol":662:673 */
      dup2
      iszero
      iszero
      tag_32
      jumpi
      tag_33
      tag_13
      jump	// in
    tag_33:
    tag_32:
      mod
        /* "UnsafeAssembly.sol":650:673 */
      swap1
      pop
        /* "UnsafeAssembly.sol":675:684 */
      0x00
        /* "UnsafeAssembly.sol":695:698 */
      0x65
        /* "UnsafeAssembly.sol":691:692 */
      dup16
        /* "UnsafeAssembly.sol":687:688 */
      dup4
        /* "UnsafeAssembly.sol":687:692 */
      mul
        /* "UnsafeAssembly.sol":687:698 */
      dup2
      iszero
      iszero
      tag_34
      jumpi
      tag_35
      tag_13
      jump	// in
    tag_35:
    tag_34:
      mod
        /* "UnsafeAssembly.sol":675:698 */
      swap1
      pop
        /* "UnsafeAssembly.sol":712:721 */
      0x00
        /* "UnsafeAssembly.sol":732:735 */
      0x65
        /* "UnsafeAssembly.sol":728:729 */
      dupx(0x11)
        /* "UnsafeAssembly.sol":724:725 */
      dup4
        /* "UnsafeAssembly.sol":724:729 */
      mul
        /* "UnsafeAssembly.sol":724:735 */
      dup2
      iszero
      iszero
      tag_36
      jumpi
      tag_37
      tag_13
      jump	// in
    tag_37:
    tag_36:
      mod
        /* "UnsafeAssembly.sol":712:735 */
      swap1
      pop
        /* "UnsafeAssembly.sol":737:746 */
      0x00
        /* "UnsafeAssembly.sol":757:760 */
      0x65
        /* "UnsafeAssembly.sol":753:754 */
      dupx(0x12)
        /* "UnsafeAssembly.sol":749:750 */
      dup4
        /* "UnsafeAssembly.sol":749:754 */
      mul
        /* "UnsafeAssembly.sol":749:760 */
      dup2
      iszero
      iszero
      tag_38
      jumpi
      tag_39
      tag_13
      jump	// in
    tag_39:
    tag_38:
      mod
        /* "UnsafeAssembly.sol":737:760 */
      swap1
      pop
        /* "UnsafeAssembly.sol":762:771 */
      0x00
        /* "UnsafeAssembly.sol":782:785 */
      0x65
        /* "UnsafeAssembly.sol":778:779 */
      dupx(0x13)
        /* "UnsafeAssembly.sol":774:775 */
      dup4
        /* "UnsafeAssembly.sol":774:779 */
      mul
        /* "UnsafeAssembly.sol":774:785 */
      dup2
      iszero
      iszero
      tag_40
      jumpi
      tag_41
      tag_13
      jump	// in
    tag_41:
    tag_40:
      mod
        /* "UnsafeAssembly.sol":762:785 */
      swap1
      pop
        /* "UnsafeAssembly.sol":799:808 */
      0x00
        /* "UnsafeAssembly.sol":819:822 */
      0x65
        /* "UnsafeAssembly.sol":815:816 */
      dupx(0x14)
        /* "UnsafeAssembly.sol":811:812 */
      dup4
        /* "UnsafeAssembly.sol":811:816 */
      mul
        /* "UnsafeAssembly.sol":811:822 */
      dup2
      iszero
      iszero
      tag_42
      jumpi
      tag_43
      tag_13
      jump	// in
    tag_43:
    tag_42:
      mod
        /* "UnsafeAssembly.sol":799:822 */
      swap1
      pop
        /* "UnsafeAssembly.sol":824:833 */
      0x00
        /* "UnsafeAssembly.sol":844:847 */
      0x65
        /* "UnsafeAssembly.sol":840:841 */
      dupx(0x15)
        /* "UnsafeAssembly.sol":836:837 */
      dup4
        /* "UnsafeAssembly.sol":836:841 */
      mul
        /* "UnsafeAssembly.sol":836:847 */
      dup2
      iszero
      iszero
      tag_44
      jumpi
      tag_45
      tag_13
      jump	// in
    tag_45:
    tag_44:
      mod
        /* "UnsafeAssembly.sol":824:847 */
      swap1
      pop
        /* "UnsafeAssembly.sol":849:858 */
      0x00
        /* "UnsafeAssembly.sol":869:872 */
      0x65
        /* "UnsafeAssembly.sol":865:866 */
      dupx(0x16)
        /* "UnsafeAssembly.sol":861:862 */
      dup4
        /* "UnsafeAssembly.sol":861:866 */
      mul
        /* "UnsafeAssembly.sol":861:872 */
      dup2
      iszero
      iszero
      tag_46
      jumpi
      tag_47
      tag_13
      jump	// in
    tag_47:
    tag_46:
      mod
        /* "UnsafeAssembly.sol":849:872 */
      swap1
      pop
        /* "UnsafeAssembly.sol":340:1458 */
      unsafeasm
        /* "UnsafeAssembly.sol":930:934 */
      0x80
        /* "UnsafeAssembly.sol":914:991 */
    tag_48:
        /* "UnsafeAssembly.sol":944:948 */
      dupx(0x15)
        /* "UnsafeAssembly.sol":940:942 */
      dup2
        /* "UnsafeAssembly.sol":937:949 */
      lt
        /* "UnsafeAssembly.sol":914:991 */
      iszero
      tag_50
      jumpi
        /* "UnsafeAssembly.sol":987:988 */
      dup2
        /* "UnsafeAssembly.sol":983:985 */
      dup2
        /* "UnsafeAssembly.sol":976:989 */
      mstore
        /* "UnsafeAssembly.sol":914:991 */
    tag_49:
        /* "UnsafeAssembly.sol":966:970 */
      0x20
        /* "UnsafeAssembly.sol":962:964 */
      dup2
        /* "UnsafeAssembly.sol":958:971 */
      add
        /* "UnsafeAssembly.sol":952:971 */
      swap1
      pop
        /* "UnsafeAssembly.sol":914:991 */
      jump(tag_48)
    tag_50:
        /* "UnsafeAssembly.sol":918:936 */
      pop
        /* "UnsafeAssembly.sol":1021:1025 */
      0x80
        /* "UnsafeAssembly.sol":1015:1026 */
      mload
        /* "UnsafeAssembly.sol":1008:1026 */
      swapx(0x13)
      pop
        /* "UnsafeAssembly.sol":1060:1061 */
      dupx(0x12)
        /* "UnsafeAssembly.sol":1053:1061 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1070:1071 */
      dup1
        /* "UnsafeAssembly.sol":1063:1071 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1080:1081 */
      dupx(0x11)
        /* "UnsafeAssembly.sol":1073:1081 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1090:1091 */
      dup2
        /* "UnsafeAssembly.sol":1083:1091 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1100:1101 */
      dup16
        /* "UnsafeAssembly.sol":1093:1101 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1110:1111 */
      dup3
        /* "UnsafeAssembly.sol":1103:1111 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1120:1121 */
      dup15
        /* "UnsafeAssembly.sol":1113:1121 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1130:1131 */
      dup4
        /* "UnsafeAssembly.sol":1123:1131 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1140:1141 */
      dup14
        /* "UnsafeAssembly.sol":1133:1141 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1162:1163 */
      dup5
        /* "UnsafeAssembly.sol":1155:1163 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1172:1173 */
      dup13
        /* "UnsafeAssembly.sol":1165:1173 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1182:1183 */
      dup6
        /* "UnsafeAssembly.sol":1175:1183 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1192:1193 */
      dup12
        /* "UnsafeAssembly.sol":1185:1193 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1202:1203 */
      dup7
        /* "UnsafeAssembly.sol":1195:1203 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1212:1213 */
      dup11
        /* "UnsafeAssembly.sol":1205:1213 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1222:1223 */
      dup8
        /* "UnsafeAssembly.sol":1215:1223 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1232:1233 */
      dup10
        /* "UnsafeAssembly.sol":1225:1233 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1242:1243 */
      dup9
        /* "UnsafeAssembly.sol":1235:1243 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1264:1265 */
      dupx(0x12)
        /* "UnsafeAssembly.sol":1257:1265 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1274:1275 */
      dupx(0x11)
        /* "UnsafeAssembly.sol":1267:1275 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1284:1285 */
      dup16
        /* "UnsafeAssembly.sol":1277:1285 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1294:1295 */
      dup15
        /* "UnsafeAssembly.sol":1287:1295 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1304:1305 */
      dup14
        /* "UnsafeAssembly.sol":1297:1305 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1314:1315 */
      dup13
        /* "UnsafeAssembly.sol":1307:1315 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1324:1325 */
      dup12
        /* "UnsafeAssembly.sol":1317:1325 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1334:1335 */
      dup11
        /* "UnsafeAssembly.sol":1327:1335 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1344:1345 */
      dup10
        /* "UnsafeAssembly.sol":1337:1345 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1366:1367 */
      dup9
        /* "UnsafeAssembly.sol":1359:1367 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1376:1377 */
      dup8
        /* "UnsafeAssembly.sol":1369:1377 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1386:1387 */
      dup7
        /* "UnsafeAssembly.sol":1379:1387 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1396:1397 */
      dup6
        /* "UnsafeAssembly.sol":1389:1397 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1406:1407 */
      dup5
        /* "UnsafeAssembly.sol":1399:1407 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1416:1417 */
      dup4
        /* "UnsafeAssembly.sol":1409:1417 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1426:1427 */
      dup3
        /* "UnsafeAssembly.sol":1419:1427 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1436:1437 */
      dup2
        /* "UnsafeAssembly.sol":1429:1437 */
      dupx(0x14)
      xor
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":1446:1447 */
      dup1
        /* "UnsafeAssembly.sol":1439:1447 */
      dupx(0x14)
      add
      swapx(0x13)
      pop
      pop(dupx(0x13))
        /* "UnsafeAssembly.sol":340:1458 */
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
        /* "UnsafeAssembly.sol":251:1464 */
    tag_10:
      swap3
      swap2
      pop
      pop
      jump	// out
        /* "#utility.yul":7:82 */
      jump(tag_58)
    tag_51:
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
    tag_59:
      swap1
      jump	// out
        /* "#utility.yul":88:205 */
    tag_52:
        /* "#utility.yul":197:198 */
      0x00
        /* "#utility.yul":194:195 */
      0x00
        /* "#utility.yul":187:199 */
      revert
        /* "#utility.yul":88:205 */
    tag_60:
      jump	// out
        /* "#utility.yul":211:328 */
    tag_53:
        /* "#utility.yul":320:321 */
      0x00
        /* "#utility.yul":317:318 */
      0x00
        /* "#utility.yul":310:322 */
      revert
        /* "#utility.yul":211:328 */
    tag_61:
      jump	// out
        /* "#utility.yul":334:411 */
    tag_54:
        /* "#utility.yul":371:378 */
      0x00
        /* "#utility.yul":400:405 */
      dup2
        /* "#utility.yul":389:405 */
      swap1
      pop
        /* "#utility.yul":334:411 */
    tag_62:
      swap2
      swap1
      pop
      jump	// out
        /* "#utility.yul":417:539 */
    tag_55:
        /* "#utility.yul":490:514 */
      tag_64
        /* "#utility.yul":508:513 */
      dup2
        /* "#utility.yul":490:514 */
      tag_54
      jump	// in
    tag_64:
        /* "#utility.yul":483:488 */
      dup2
        /* "#utility.yul":480:515 */
      eq
        /* "#utility.yul":473:516 */
      iszero
        /* "#utility.yul":470:533 */
      iszero
      tag_65
      jumpi
        /* "#utility.yul":529:530 */
      0x00
        /* "#utility.yul":526:527 */
      0x00
        /* "#utility.yul":519:531 */
      revert
        /* "#utility.yul":470:533 */
    tag_65:
        /* "#utility.yul":417:539 */
      pop
    tag_63:
      jump	// out
        /* "#utility.yul":545:684 */
    tag_56:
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
      tag_67
        /* "#utility.yul":672:677 */
      dup2
        /* "#utility.yul":645:678 */
      tag_55
      jump	// in
    tag_67:
        /* "#utility.yul":545:684 */
    tag_66:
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
      tag_69
      jumpi
        /* "#utility.yul":821:900 */
      tag_70
      tag_52
      jump	// in
    tag_70:
        /* "#utility.yul":783:902 */
    tag_69:
        /* "#utility.yul":941:942 */
      0x00
        /* "#utility.yul":966:1019 */
      tag_71
        /* "#utility.yul":1011:1018 */
      dup6
        /* "#utility.yul":1002:1008 */
      dup3
        /* "#utility.yul":991:1000 */
      dup7
        /* "#utility.yul":987:1009 */
      add
        /* "#utility.yul":966:1019 */
      tag_56
      jump	// in
    tag_71:
        /* "#utility.yul":956:1019 */
      swap3
      pop
        /* "#utility.yul":912:1029 */
      pop
        /* "#utility.yul":1068:1070 */
      0x20
        /* "#utility.yul":1094:1147 */
      tag_72
        /* "#utility.yul":1139:1146 */
      dup6
        /* "#utility.yul":1130:1136 */
      dup3
        /* "#utility.yul":1119:1128 */
      dup7
        /* "#utility.yul":1115:1137 */
      add
        /* "#utility.yul":1094:1147 */
      tag_56
      jump	// in
    tag_72:
        /* "#utility.yul":1084:1147 */
      swap2
      pop
        /* "#utility.yul":1039:1157 */
      pop
        /* "#utility.yul":690:1164 */
    tag_68:
      swap3
      pop
      swap3
      swap1
      pop
      jump	// out
        /* "#utility.yul":1170:1288 */
    tag_57:
        /* "#utility.yul":1257:1281 */
      tag_74
        /* "#utility.yul":1275:1280 */
      dup2
        /* "#utility.yul":1257:1281 */
      tag_54
      jump	// in
    tag_74:
        /* "#utility.yul":1252:1255 */
      dup3
        /* "#utility.yul":1245:1282 */
      mstore
        /* "#utility.yul":1170:1288 */
      pop
      pop
    tag_73:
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
      tag_76
        /* "#utility.yul":1506:1507 */
      0x00
        /* "#utility.yul":1495:1504 */
      dup4
        /* "#utility.yul":1491:1508 */
      add
        /* "#utility.yul":1482:1488 */
      dup5
        /* "#utility.yul":1438:1509 */
      tag_57
      jump	// in
    tag_76:
        /* "#utility.yul":1294:1516 */
    tag_75:
      swap3
      swap2
      pop
      pop
      jump	// out
        /* "#utility.yul":1522:1702 */
    tag_13:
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
    tag_77:
      jump	// out
    tag_58:

    auxdata: 0xa2646970667358221220b40f8c45eb1813e0de0ddd9e662bc3d33c5a1cedd4aef3a13cec4e5662d695d164736f6c63430008220033
}

