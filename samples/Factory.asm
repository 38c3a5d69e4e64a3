
======= Factory.sol:Factory =======
EVM assembly:
    /* "Factory.sol":441:745 */
  mstore(0x40, memoryguard(0xa0))
    /* "Factory.sol":500:501 */
  0x03
    /* "Factory.sol":464:501 */
  0x80
  swap1
  dup2
  mstore
  0x20
  add
  pop
    /* "Factory.sol":441:745 */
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
  mload(0x80)
  codecopy(mload(0x40), dataOffset(sub_0), dataSize(sub_0))
  mload(0x40)
  assignImmutable("0x3b4066bd7b7960752225af105d3beafb5c47a26c5aae7e6798a437b7c0bb33e6")
  return(mload(0x40), dataSize(sub_0))
stop

sub_0: assembly {
        /* "Factory.sol":441:745 */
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
      0xcc872b66
      eq
      tag_3
      jumpi
      jump(tag_2)
    tag_2:
      revert(0x00, 0x00)
        /* "Factory.sol":544:743 */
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
        /* "Factory.sol":593:600 */
      0x00
        /* "Factory.sol":612:627 */
      0x00
        /* "Factory.sol":642:646 */
      linkerSymbol("b4bd9cc5d75e3fb9079ff70257255aae21abf84b5a9be039d6208a8310df2c77")
        /* "Factory.sol":642:655 */
      0x4c7ae130
        /* "Factory.sol":656:662 */
      dup5
        /* "Factory.sol":664:671 */
      immutable("0x3b4066bd7b7960752225af105d3beafb5c47a26c5aae7e6798a437b7c0bb33e6")
        /* "Factory.sol":642:672 */
      mload(0x40)
      dup4
      0xffffffff
      and
      0xe0
      shl
      dup2
      mstore
      0x04
      add
      tag_11
      swap3
      swap2
      swap1
      tag_12
      jump	// in
    tag_11:
      0x20
      mload(0x40)
      dup1
      dup4
      sub
      dup2
      dup7
      gas
      delegatecall
      iszero
      dup1
      iszero
      tag_14
      jumpi
      mload(0x40)
      returndatasize
      0x00
      dup3
      returndatacopy
      returndatasize
      dup2
      revert
      pop
    tag_14:
      pop
      pop
      pop
      pop
      mload(0x40)
      returndatasize
      not(0x1f)
      0x1f
      dup3
      add
      and
      dup3
      add
      dup1
      0x40
      mstore
      pop
      dup2
      add
      swap1
      tag_15
      swap2
      swap1
      tag_16
      jump	// in
    tag_15:
        /* "Factory.sol":630:673 */
      mload(0x40)
      tag_17
      swap1
      tag_18
      jump	// in
    tag_17:
      tag_19
      swap2
      swap1
      tag_9
      jump	// in
    tag_19:
      mload(0x40)
      dup1
      swap2
      sub
      swap1
      0x00
      create
      dup1
      iszero
      dup1
      iszero
      tag_20
      jumpi
      mload(0x40)
      returndatasize
      0x00
      dup3
      returndatacopy
      returndatasize
      dup2
      revert
      pop
    tag_20:
      pop
        /* "Factory.sol":612:673 */
      swap1
      pop
        /* "Factory.sol":689:704 */
      0xa566fc6a716182a1dc2bc8d30c98b4278f1d386554dcbbd6a0c39aaedad08c28
        /* "Factory.sol":696:703 */
      dup2
        /* "Factory.sol":689:704 */
      mload(0x40)
      tag_21
      swap2
      swap1
      tag_22
      jump	// in
    tag_21:
      mload(0x40)
      dup1
      swap2
      sub
      swap1
      log1
        /* "Factory.sol":721:728 */
      dup1
        /* "Factory.sol":721:734 */
      0xffffffffffffffffffffffffffffffffffffffff
      and
      0xad11c131
        /* "Factory.sol":721:736 */
      mload(0x40)
      dup2
      0xffffffff
      and
      0xe0
      shl
      dup2
      mstore
      0x04
      add
      0x20
      mload(0x40)
      dup1
      dup4
      sub
      dup2
      dup7
      gas
      staticcall
      iszero
      dup1
      iszero
      tag_24
      jumpi
      mload(0x40)
      returndatasize
      0x00
      dup3
      returndatacopy
      returndatasize
      dup2
      revert
      pop
    tag_24:
      pop
      pop
      pop
      pop
      mload(0x40)
      returndatasize
      not(0x1f)
      0x1f
      dup3
      add
      and
      dup3
      add
      dup1
      0x40
      mstore
      pop
      dup2
      add
      swap1
      tag_25
      swap2
      swap1
      tag_16
      jump	// in
    tag_25:
        /* "Factory.sol":714:736 */
      swap2
      pop
      pop
      jump(tag_10)
        /* "Factory.sol":602:743 */
      pop
        /* "Factory.sol":544:743 */
    tag_10:
      swap2
      swap1
      pop
      jump	// out
    tag_18:
      dataSize(sub_0)
      dup1
      dataOffset(sub_0)
      dup4
      codecopy
      add
      swap1
      jump	// out
        /* "#utility.yul":7:82 */
      jump(tag_41)
    tag_26:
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
    tag_42:
      swap1
      jump	// out
        /* "#utility.yul":88:205 */
    tag_27:
        /* "#utility.yul":197:198 */
      0x00
        /* "#utility.yul":194:195 */
      0x00
        /* "#utility.yul":187:199 */
      revert
        /* "#utility.yul":88:205 */
    tag_43:
      jump	// out
        /* "#utility.yul":211:328 */
    tag_28:
        /* "#utility.yul":320:321 */
      0x00
        /* "#utility.yul":317:318 */
      0x00
        /* "#utility.yul":310:322 */
      revert
        /* "#utility.yul":211:328 */
    tag_44:
      jump	// out
        /* "#utility.yul":334:411 */
    tag_29:
        /* "#utility.yul":371:378 */
      0x00
        /* "#utility.yul":400:405 */
      dup2
        /* "#utility.yul":389:405 */
      swap1
      pop
        /* "#utility.yul":334:411 */
    tag_45:
      swap2
      swap1
      pop
      jump	// out
        /* "#utility.yul":417:539 */
    tag_30:
        /* "#utility.yul":490:514 */
      tag_47
        /* "#utility.yul":508:513 */
      dup2
        /* "#utility.yul":490:514 */
      tag_29
      jump	// in
    tag_47:
        /* "#utility.yul":483:488 */
      dup2
        /* "#utility.yul":480:515 */
      eq
        /* "#utility.yul":473:516 */
      iszero
        /* "#utility.yul":470:533 */
      iszero
      tag_48
      jumpi
        /* "#utility.yul":529:530 */
      0x00
        /* "#utility.yul":526:527 */
      0x00
        /* "#utility.yul":519:531 */
      revert
        /* "#utility.yul":470:533 */
    tag_48:
        /* "#utility.yul":417:539 */
      pop
    tag_46:
      jump	// out
        /* "#utility.yul":545:684 */
    tag_31:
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
      tag_50
        /* "#utility.yul":672:677 */
      dup2
        /* "#utility.yul":645:678 */
      tag_30
      jump	// in
    tag_50:
        /* "#utility.yul":545:684 */
    tag_49:
      swap3
      swap2
      pop
      pop
      jump	// out
        /* "#utility.yul":690:1019 */
    tag_6:
        /* "#utility.yul":749:755 */
      0x00
        /* "#utility.yul":798:800 */
      0x20
        /* "#utility.yul":786:795 */
      dup3
        /* "#utility.yul":777:784 */
      dup5
        /* "#utility.yul":773:796 */
      sub
        /* "#utility.yul":769:801 */
      slt
        /* "#utility.yul":766:885 */
      iszero
      tag_52
      jumpi
        /* "#utility.yul":804:883 */
      tag_53
      tag_27
      jump	// in
    tag_53:
        /* "#utility.yul":766:885 */
    tag_52:
        /* "#utility.yul":924:925 */
      0x00
        /* "#utility.yul":949:1002 */
      tag_54
        /* "#utility.yul":994:1001 */
      dup5
        /* "#utility.yul":985:991 */
      dup3
        /* "#utility.yul":974:983 */
      dup6
        /* "#utility.yul":970:992 */
      add
        /* "#utility.yul":949:1002 */
      tag_31
      jump	// in
    tag_54:
        /* "#utility.yul":939:1002 */
      swap2
      pop
        /* "#utility.yul":895:1012 */
      pop
        /* "#utility.yul":690:1019 */
    tag_51:
      swap3
      swap2
      pop
      pop
      jump	// out
        /* "#utility.yul":1025:1143 */
    tag_32:
        /* "#utility.yul":1112:1136 */
      tag_56
        /* "#utility.yul":1130:1135 */
      dup2
        /* "#utility.yul":1112:1136 */
      tag_29
      jump	// in
    tag_56:
        /* "#utility.yul":1107:1110 */
      dup3
        /* "#utility.yul":1100:1137 */
      mstore
        /* "#utility.yul":1025:1143 */
      pop
      pop
    tag_55:
      jump	// out
        /* "#utility.yul":1149:1371 */
    tag_9:
        /* "#utility.yul":1242:1246 */
      0x00
        /* "#utility.yul":1280:1282 */
      0x20
        /* "#utility.yul":1269:1278 */
      dup3
        /* "#utility.yul":1265:1283 */
      add
        /* "#utility.yul":1257:1283 */
      swap1
      pop
        /* "#utility.yul":1293:1364 */
      tag_58
        /* "#utility.yul":1361:1362 */
      0x00
        /* "#utility.yul":1350:1359 */
      dup4
        /* "#utility.yul":1346:1363 */
      add
        /* "#utility.yul":1337:1343 */
      dup5
        /* "#utility.yul":1293:1364 */
      tag_32
      jump	// in
    tag_58:
        /* "#utility.yul":1149:1371 */
    tag_57:
      swap3
      swap2
      pop
      pop
      jump	// out
        /* "#utility.yul":1377:1503 */
    tag_33:
        /* "#utility.yul":1472:1496 */
      tag_60
        /* "#utility.yul":1490:1495 */
      dup2
        /* "#utility.yul":1472:1496 */
      tag_29
      jump	// in
    tag_60:
        /* "#utility.yul":1467:1470 */
      dup3
        /* "#utility.yul":1460:1497 */
      mstore
        /* "#utility.yul":1377:1503 */
      pop
      pop
    tag_59:
      jump	// out
        /* "#utility.yul":1509:1865 */
    tag_12:
        /* "#utility.yul":1638:1642 */
      0x00
        /* "#utility.yul":1676:1678 */
      0x40
        /* "#utility.yul":1665:1674 */
      dup3
        /* "#utility.yul":1661:1679 */
      add
        /* "#utility.yul":1653:1679 */
      swap1
      pop
        /* "#utility.yul":1689:1768 */
      tag_62
        /* "#utility.yul":1765:1766 */
      0x00
        /* "#utility.yul":1754:1763 */
      dup4
        /* "#utility.yul":1750:1767 */
      add
        /* "#utility.yul":1741:1747 */
      dup6
        /* "#utility.yul":1689:1768 */
      tag_33
      jump	// in
    tag_62:
        /* "#utility.yul":1778:1858 */
      tag_63
        /* "#utility.yul":1854:1856 */
      0x20
        /* "#utility.yul":1843:1852 */
      dup4
        /* "#utility.yul":1839:1857 */
      add
        /* "#utility.yul":1830:1836 */
      dup5
        /* "#utility.yul":1778:1858 */
      tag_33
      jump	// in
    tag_63:
        /* "#utility.yul":1509:1865 */
    tag_61:
      swap4
      swap3
      pop
      pop
      pop
      jump	// out
        /* "#utility.yul":1871:2014 */
    tag_34:
        /* "#utility.yul":1928:1933 */
      0x00
        /* "#utility.yul":1959:1965 */
      dup2
        /* "#utility.yul":1953:1966 */
      mload
        /* "#utility.yul":1944:1966 */
      swap1
      pop
        /* "#utility.yul":1975:2008 */
      tag_65
        /* "#utility.yul":2002:2007 */
      dup2
        /* "#utility.yul":1975:2008 */
      tag_30
      jump	// in
    tag_65:
        /* "#utility.yul":1871:2014 */
    tag_64:
      swap3
      swap2
      pop
      pop
      jump	// out
        /* "#utility.yul":2020:2371 */
    tag_16:
        /* "#utility.yul":2090:2096 */
      0x00
        /* "#utility.yul":2139:2141 */
      0x20
        /* "#utility.yul":2127:2136 */
      dup3
        /* "#utility.yul":2118:2125 */
      dup5
        /* "#utility.yul":2114:2137 */
      sub
        /* "#utility.yul":2110:2142 */
      slt
        /* "#utility.yul":2107:2226 */
      iszero
      tag_67
      jumpi
        /* "#utility.yul":2145:2224 */
      tag_68
      tag_27
      jump	// in
    tag_68:
        /* "#utility.yul":2107:2226 */
    tag_67:
        /* "#utility.yul":2265:2266 */
      0x00
        /* "#utility.yul":2290:2354 */
      tag_69
        /* "#utility.yul":2346:2353 */
      dup5
        /* "#utility.yul":2337:2343 */
      dup3
        /* "#utility.yul":2326:2335 */
      dup6
        /* "#utility.yul":2322:2344 */
      add
        /* "#utility.yul":2290:2354 */
      tag_34
      jump	// in
    tag_69:
        /* "#utility.yul":2280:2354 */
      swap2
      pop
        /* "#utility.yul":2236:2364 */
      pop
        /* "#utility.yul":2020:2371 */
    tag_66:
      swap3
      swap2
      pop
      pop
      jump	// out
        /* "#utility.yul":2377:2503 */
    tag_35:
        /* "#utility.yul":2414:2421 */
      0x00
        /* "#utility.yul":2454:2496 */
      0xffffffffffffffffffffffffffffffffffffffff
        /* "#utility.yul":2447:2452 */
      dup3
        /* "#utility.yul":2443:2497 */
      and
        /* "#utility.yul":2432:2497 */
      swap1
      pop
        /* "#utility.yul":2377:2503 */
    tag_70:
      swap2
      swap1
      pop
      jump	// out
        /* "#utility.yul":2509:2569 */
    tag_36:
        /* "#utility.yul":2537:2540 */
      0x00
        /* "#utility.yul":2558:2563 */
      dup2
        /* "#utility.yul":2551:2563 */
      swap1
      pop
        /* "#utility.yul":2509:2569 */
    tag_71:
      swap2
      swap1
      pop
      jump	// out
        /* "#utility.yul":2575:2717 */
    tag_37:
        /* "#utility.yul":2625:2634 */
      0x00
        /* "#utility.yul":2658:2711 */
      tag_73
        /* "#utility.yul":2676:2710 */
      tag_74
        /* "#utility.yul":2685:2709 */
      tag_75
        /* "#utility.yul":2703:2708 */
      dup5
        /* "#utility.yul":2685:2709 */
      tag_35
      jump	// in
    tag_75:
        /* "#utility.yul":2676:2710 */
      tag_36
      jump	// in
    tag_74:
        /* "#utility.yul":2658:2711 */
      tag_35
      jump	// in
    tag_73:
        /* "#utility.yul":2645:2711 */
      swap1
      pop
        /* "#utility.yul":2575:2717 */
    tag_72:
      swap2
      swap1
      pop
      jump	// out
        /* "#utility.yul":2723:2849 */
    tag_38:
        /* "#utility.yul":2773:2782 */
      0x00
        /* "#utility.yul":2806:2843 */
      tag_77
        /* "#utility.yul":2837:2842 */
      dup3
        /* "#utility.yul":2806:2843 */
      tag_37
      jump	// in
    tag_77:
        /* "#utility.yul":2793:2843 */
      swap1
      pop
        /* "#utility.yul":2723:2849 */
    tag_76:
      swap2
      swap1
      pop
      jump	// out
        /* "#utility.yul":2855:2995 */
    tag_39:
        /* "#utility.yul":2919:2928 */
      0x00
        /* "#utility.yul":2952:2989 */
      tag_79
        /* "#utility.yul":2983:2988 */
      dup3
        /* "#utility.yul":2952:2989 */
      tag_38
      jump	// in
    tag_79:
        /* "#utility.yul":2939:2989 */
      swap1
      pop
        /* "#utility.yul":2855:2995 */
    tag_78:
      swap2
      swap1
      pop
      jump	// out
        /* "#utility.yul":3001:3160 */
    tag_40:
        /* "#utility.yul":3102:3153 */
      tag_81
        /* "#utility.yul":3147:3152 */
      dup2
        /* "#utility.yul":3102:3153 */
      tag_39
      jump	// in
    tag_81:
        /* "#utility.yul":3097:3100 */
      dup3
        /* "#utility.yul":3090:3154 */
      mstore
        /* "#utility.yul":3001:3160 */
      pop
      pop
    tag_80:
      jump	// out
        /* "#utility.yul":3166:3416 */
    tag_22:
        /* "#utility.yul":3273:3277 */
      0x00
        /* "#utility.yul":3311:3313 */
      0x20
        /* "#utility.yul":3300:3309 */
      dup3
        /* "#utility.yul":3296:3314 */
      add
        /* "#utility.yul":3288:3314 */
      swap1
      pop
        /* "#utility.yul":3324:3409 */
      tag_83
        /* "#utility.yul":3406:3407 */
      0x00
        /* "#utility.yul":3395:3404 */
      dup4
        /* "#utility.yul":3391:3408 */
      add
        /* "#utility.yul":3382:3388 */
      dup5
        /* "#utility.yul":3324:3409 */
      tag_40
      jump	// in
    tag_83:
        /* "#utility.yul":3166:3416 */
    tag_82:
      swap3
      swap2
      pop
      pop
      jump	// out
    tag_41:
    stop

    sub_0: assembly {
            /* "Factory.sol":318:439 */
          mstore(0x40, memoryguard(0xa0))
            /* "Factory.sol":378:437 */
          callvalue
          dup1
          iszero
          tag_1
          jumpi
          revert(0x00, 0x00)
        tag_1:
          pop
          mload(0x40)
          sub(codesize, bytecodeSize)
          dup1
          bytecodeSize
          dup4
          codecopy
          dup2
          dup2
          add
          0x40
          mstore
          dup2
          add
          swap1
          tag_2
          swap2
          swap1
          tag_3
          jump	// in
        tag_2:
        tag_4:
            /* "Factory.sol":424:430 */
          dup1
            /* "Factory.sol":416:430 */
          0x80
          dup2
          dup2
          mstore
          0x20
          add
          pop
          pop
            /* "Factory.sol":378:437 */
        tag_5:
          pop
            /* "Factory.sol":318:439 */
          jump(tag_6)
            /* "#utility.yul":7:82 */
          jump(tag_13)
        tag_7:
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
        tag_14:
          swap1
          jump	// out
            /* "#utility.yul":88:205 */
        tag_8:
            /* "#utility.yul":197:198 */
          0x00
            /* "#utility.yul":194:195 */
          0x00
            /* "#utility.yul":187:199 */
          revert
            /* "#utility.yul":88:205 */
        tag_15:
          jump	// out
            /* "#utility.yul":211:328 */
        tag_9:
            /* "#utility.yul":320:321 */
          0x00
            /* "#utility.yul":317:318 */
          0x00
            /* "#utility.yul":310:322 */
          revert
            /* "#utility.yul":211:328 */
        tag_16:
          jump	// out
            /* "#utility.yul":334:411 */
        tag_10:
            /* "#utility.yul":371:378 */
          0x00
            /* "#utility.yul":400:405 */
          dup2
            /* "#utility.yul":389:405 */
          swap1
          pop
            /* "#utility.yul":334:411 */
        tag_17:
          swap2
          swap1
          pop
          jump	// out
            /* "#utility.yul":417:539 */
        tag_11:
            /* "#utility.yul":490:514 */
          tag_19
            /* "#utility.yul":508:513 */
          dup2
            /* "#utility.yul":490:514 */
          tag_10
          jump	// in
        tag_19:
            /* "#utility.yul":483:488 */
          dup2
            /* "#utility.yul":480:515 */
          eq
            /* "#utility.yul":473:516 */
          iszero
            /* "#utility.yul":470:533 */
          iszero
          tag_20
          jumpi
            /* "#utility.yul":529:530 */
          0x00
            /* "#utility.yul":526:527 */
          0x00
            /* "#utility.yul":519:531 */
          revert
            /* "#utility.yul":470:533 */
        tag_20:
            /* "#utility.yul":417:539 */
          pop
        tag_18:
          jump	// out
            /* "#utility.yul":545:688 */
        tag_12:
            /* "#utility.yul":602:607 */
          0x00
            /* "#utility.yul":633:639 */
          dup2
            /* "#utility.yul":627:640 */
          mload
            /* "#utility.yul":618:640 */
          swap1
          pop
            /* "#utility.yul":649:682 */
          tag_22
            /* "#utility.yul":676:681 */
          dup2
            /* "#utility.yul":649:682 */
          tag_11
          jump	// in
        tag_22:
            /* "#utility.yul":545:688 */
        tag_21:
          swap3
          swap2
          pop
          pop
          jump	// out
            /* "#utility.yul":694:1045 */
        tag_3:
            /* "#utility.yul":764:770 */
          0x00
            /* "#utility.yul":813:815 */
          0x20
            /* "#utility.yul":801:810 */
          dup3
            /* "#utility.yul":792:799 */
          dup5
            /* "#utility.yul":788:811 */
          sub
            /* "#utility.yul":784:816 */
          slt
            /* "#utility.yul":781:900 */
          iszero
          tag_24
          jumpi
            /* "#utility.yul":819:898 */
          tag_25
          tag_8
          jump	// in
        tag_25:
            /* "#utility.yul":781:900 */
        tag_24:
            /* "#utility.yul":939:940 */
          0x00
            /* "#utility.yul":964:1028 */
          tag_26
            /* "#utility.yul":1020:1027 */
          dup5
            /* "#utility.yul":1011:1017 */
          dup3
            /* "#utility.yul":1000:1009 */
          dup6
            /* "#utility.yul":996:1018 */
          add
            /* "#utility.yul":964:1028 */
          tag_12
          jump	// in
        tag_26:
            /* "#utility.yul":954:1028 */
          swap2
          pop
            /* "#utility.yul":910:1038 */
          pop
            /* "#utility.yul":694:1045 */
        tag_23:
          swap3
          swap2
          pop
          pop
          jump	// out
        tag_13:
            /* "Factory.sol":318:439 */
        tag_6:
          mload(0x80)
          codecopy(mload(0x40), dataOffset(sub_0), dataSize(sub_0))
          mload(0x40)
          assignImmutable("0xd4d1a59767271eefdc7830a772b9732a11d503531d972ab8c981a6b1c0e666e5")
          return(mload(0x40), dataSize(sub_0))
        stop

        sub_0: assembly {
                /* "Factory.sol":318:439 */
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
              0xad11c131
              eq
              tag_3
              jumpi
              jump(tag_2)
            tag_2:
              revert(0x00, 0x00)
                /* "Factory.sol":341:371 */
            tag_3:
              tag_4
              tag_5
              jump	// in
            tag_4:
              mload(0x40)
              tag_6
              swap2
              swap1
              tag_7
              jump	// in
            tag_6:
              mload(0x40)
              dup1
              swap2
              sub
              swap1
              return
            tag_5:
              immutable("0xd4d1a59767271eefdc7830a772b9732a11d503531d972ab8c981a6b1c0e666e5")
              dup2
              jump	// out
                /* "#utility.yul":7:84 */
              jump(tag_10)
            tag_8:
                /* "#utility.yul":44:51 */
              0x00
                /* "#utility.yul":73:78 */
              dup2
                /* "#utility.yul":62:78 */
              swap1
              pop
                /* "#utility.yul":7:84 */
            tag_11:
              swap2
              swap1
              pop
              jump	// out
                /* "#utility.yul":90:208 */
            tag_9:
                /* "#utility.yul":177:201 */
              tag_13
                /* "#utility.yul":195:200 */
              dup2
                /* "#utility.yul":177:201 */
              tag_8
              jump	// in
            tag_13:
                /* "#utility.yul":172:175 */
              dup3
                /* "#utility.yul":165:202 */
              mstore
                /* "#utility.yul":90:208 */
              pop
              pop
            tag_12:
              jump	// out
                /* "#utility.yul":214:436 */
            tag_7:
                /* "#utility.yul":307:311 */
              0x00
                /* "#utility.yul":345:347 */
              0x20
                /* "#utility.yul":334:343 */
              dup3
                /* "#utility.yul":330:348 */
              add
                /* "#utility.yul":322:348 */
              swap1
              pop
                /* "#utility.yul":358:429 */
              tag_15
                /* "#utility.yul":426:427 */
              0x00
                /* "#utility.yul":415:424 */
              dup4
                /* "#utility.yul":411:428 */
              add
                /* "#utility.yul":402:408 */
              dup5
                /* "#utility.yul":358:429 */
              tag_9
              jump	// in
            tag_15:
                /* "#utility.yul":214:436 */
            tag_14:
              swap3
              swap2
              pop
              pop
              jump	// out
            tag_10:

            auxdata: 0xa264697066735822122031b7b792e48927facd6e47cef1468180dec33441d93e4be96cb9327f1d17d7df64736f6c63430008220033
        }
    }

    auxdata: 0xa264697066735822122007392060f4c57dd2bb96ed0d069befd3581d533fccc4343c179bd5685a414f9664736f6c63430008220033
}


======= Factory.sol:Fees =======
EVM assembly:
    /* "Factory.sol":157:316 */
  dataSize(sub_0)
  dataOffset(sub_0)
  mload(0x40)
  0x0b
  dup2
  add
  dup4
  dup4
  dup3
  codecopy
  dup1
  mload
  0x00
  byte
  0x73
  eq
  iszero
  iszero
  tag_1
  jumpi
  mstore(0x00, 0x4e487b7100000000000000000000000000000000000000000000000000000000)
  mstore(0x04, 0x00)
  revert(0x00, 0x24)
tag_1:
  address
  dup3
  mstore
  0x73
  dup2
  mstore8
  dup4
  dup2
  return
  pop
  pop
stop

sub_0: assembly {
        /* "Factory.sol":157:316 */
      eq(address, deployTimeAddress())
      mstore(0x40, memoryguard(0x80))
      jumpi(tag_1, lt(calldatasize, 0x04))
      shr(0xe0, calldataload(0x00))
      dup1
      0x4c7ae130
      eq
      tag_2
      jumpi
      jump(tag_1)
    tag_1:
      revert(0x00, 0x00)
        /* "Factory.sol":176:314 */
    tag_2:
      tag_3
      0x04
      dup1
      calldatasize
      sub
      dup2
      add
      swap1
      tag_4
      swap2
      swap1
      tag_5
      jump	// in
    tag_4:
      tag_6
      jump	// in
    tag_3:
      mload(0x40)
      tag_7
      swap2
      swap1
      tag_8
      jump	// in
    tag_7:
      mload(0x40)
      dup1
      swap2
      sub
      swap1
      return
    tag_6:
        /* "Factory.sol":250:257 */
      0x00
        /* "Factory.sol":304:307 */
      0x64
        /* "Factory.sol":294:301 */
      dup3
        /* "Factory.sol":285:291 */
      dup5
        /* "Factory.sol":285:301 */
      tag_10
      swap2
      swap1
      tag_11
      jump	// in
    tag_10:
        /* "Factory.sol":285:307 */
      tag_12
      swap2
      swap1
      tag_13
      jump	// in
    tag_12:
        /* "Factory.sol":276:282 */
      dup4
        /* "Factory.sol":276:307 */
      tag_14
      swap2
      swap1
      tag_15
      jump	// in
    tag_14:
        /* "Factory.sol":269:307 */
      swap1
      pop
      jump(tag_9)
        /* "Factory.sol":176:314 */
    tag_9:
      swap3
      swap2
      pop
      pop
      jump	// out
        /* "#utility.yul":7:82 */
      jump(tag_25)
    tag_16:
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
    tag_26:
      swap1
      jump	// out
        /* "#utility.yul":88:205 */
    tag_17:
        /* "#utility.yul":197:198 */
      0x00
        /* "#utility.yul":194:195 */
      0x00
        /* "#utility.yul":187:199 */
      revert
        /* "#utility.yul":88:205 */
    tag_27:
      jump	// out
        /* "#utility.yul":211:328 */
    tag_18:
        /* "#utility.yul":320:321 */
      0x00
        /* "#utility.yul":317:318 */
      0x00
        /* "#utility.yul":310:322 */
      revert
        /* "#utility.yul":211:328 */
    tag_28:
      jump	// out
        /* "#utility.yul":334:411 */
    tag_19:
        /* "#utility.yul":371:378 */
      0x00
        /* "#utility.yul":400:405 */
      dup2
        /* "#utility.yul":389:405 */
      swap1
      pop
        /* "#utility.yul":334:411 */
    tag_29:
      swap2
      swap1
      pop
      jump	// out
        /* "#utility.yul":417:539 */
    tag_20:
        /* "#utility.yul":490:514 */
      tag_31
        /* "#utility.yul":508:513 */
      dup2
        /* "#utility.yul":490:514 */
      tag_19
      jump	// in
    tag_31:
        /* "#utility.yul":483:488 */
      dup2
        /* "#utility.yul":480:515 */
      eq
        /* "#utility.yul":473:516 */
      iszero
        /* "#utility.yul":470:533 */
      iszero
      tag_32
      jumpi
        /* "#utility.yul":529:530 */
      0x00
        /* "#utility.yul":526:527 */
      0x00
        /* "#utility.yul":519:531 */
      revert
        /* "#utility.yul":470:533 */
    tag_32:
        /* "#utility.yul":417:539 */
      pop
    tag_30:
      jump	// out
        /* "#utility.yul":545:684 */
    tag_21:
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
      tag_34
        /* "#utility.yul":672:677 */
      dup2
        /* "#utility.yul":645:678 */
      tag_20
      jump	// in
    tag_34:
        /* "#utility.yul":545:684 */
    tag_33:
      swap3
      swap2
      pop
      pop
      jump	// out
        /* "#utility.yul":690:1164 */
    tag_5:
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
      tag_36
      jumpi
        /* "#utility.yul":821:900 */
      tag_37
      tag_17
      jump	// in
    tag_37:
        /* "#utility.yul":783:902 */
    tag_36:
        /* "#utility.yul":941:942 */
      0x00
        /* "#utility.yul":966:1019 */
      tag_38
        /* "#utility.yul":1011:1018 */
      dup6
        /* "#utility.yul":1002:1008 */
      dup3
        /* "#utility.yul":991:1000 */
      dup7
        /* "#utility.yul":987:1009 */
      add
        /* "#utility.yul":966:1019 */
      tag_21
      jump	// in
    tag_38:
        /* "#utility.yul":956:1019 */
      swap3
      pop
        /* "#utility.yul":912:1029 */
      pop
        /* "#utility.yul":1068:1070 */
      0x20
        /* "#utility.yul":1094:1147 */
      tag_39
        /* "#utility.yul":1139:1146 */
      dup6
        /* "#utility.yul":1130:1136 */
      dup3
        /* "#utility.yul":1119:1128 */
      dup7
        /* "#utility.yul":1115:1137 */
      add
        /* "#utility.yul":1094:1147 */
      tag_21
      jump	// in
    tag_39:
        /* "#utility.yul":1084:1147 */
      swap2
      pop
        /* "#utility.yul":1039:1157 */
      pop
        /* "#utility.yul":690:1164 */
    tag_35:
      swap3
      pop
      swap3
      swap1
      pop
      jump	// out
        /* "#utility.yul":1170:1296 */
    tag_22:
        /* "#utility.yul":1265:1289 */
      tag_41
        /* "#utility.yul":1283:1288 */
      dup2
        /* "#utility.yul":1265:1289 */
      tag_19
      jump	// in
    tag_41:
        /* "#utility.yul":1260:1263 */
      dup3
        /* "#utility.yul":1253:1290 */
      mstore
        /* "#utility.yul":1170:1296 */
      pop
      pop
    tag_40:
      jump	// out
        /* "#utility.yul":1302:1540 */
    tag_8:
        /* "#utility.yul":1403:1407 */
      0x00
        /* "#utility.yul":1441:1443 */
      0x20
        /* "#utility.yul":1430:1439 */
      dup3
        /* "#utility.yul":1426:1444 */
      add
        /* "#utility.yul":1418:1444 */
      swap1
      pop
        /* "#utility.yul":1454:1533 */
      tag_43
        /* "#utility.yul":1530:1531 */
      0x00
        /* "#utility.yul":1519:1528 */
      dup4
        /* "#utility.yul":1515:1532 */
      add
        /* "#utility.yul":1506:1512 */
      dup5
        /* "#utility.yul":1454:1533 */
      tag_22
      jump	// in
    tag_43:
        /* "#utility.yul":1302:1540 */
    tag_42:
      swap3
      swap2
      pop
      pop
      jump	// out
        /* "#utility.yul":1546:1726 */
    tag_23:
        /* "#utility.yul":1594:1671 */
      0x4e487b7100000000000000000000000000000000000000000000000000000000
        /* "#utility.yul":1591:1592 */
      0x00
        /* "#utility.yul":1584:1672 */
      mstore
        /* "#utility.yul":1691:1695 */
      0x11
        /* "#utility.yul":1688:1689 */
      0x04
        /* "#utility.yul":1681:1696 */
      mstore
        /* "#utility.yul":1715:1719 */
      0x24
        /* "#utility.yul":1712:1713 */
      0x00
        /* "#utility.yul":1705:1720 */
      revert
        /* "#utility.yul":1546:1726 */
    tag_44:
      jump	// out
        /* "#utility.yul":1732:2142 */
    tag_11:
        /* "#utility.yul":1772:1779 */
      0x00
        /* "#utility.yul":1795:1815 */
      tag_46
        /* "#utility.yul":1813:1814 */
      dup3
        /* "#utility.yul":1795:1815 */
      tag_19
      jump	// in
    tag_46:
        /* "#utility.yul":1790:1815 */
      swap2
      pop
        /* "#utility.yul":1829:1849 */
      tag_47
        /* "#utility.yul":1847:1848 */
      dup4
        /* "#utility.yul":1829:1849 */
      tag_19
      jump	// in
    tag_47:
        /* "#utility.yul":1824:1849 */
      swap3
      pop
        /* "#utility.yul":1884:1885 */
      dup3
        /* "#utility.yul":1881:1882 */
      dup3
        /* "#utility.yul":1877:1886 */
      mul
        /* "#utility.yul":1906:1936 */
      tag_48
        /* "#utility.yul":1924:1935 */
      dup2
        /* "#utility.yul":1906:1936 */
      tag_19
      jump	// in
    tag_48:
        /* "#utility.yul":1895:1936 */
      swap2
      pop
        /* "#utility.yul":2085:2086 */
      dup3
        /* "#utility.yul":2076:2083 */
      dup3
        /* "#utility.yul":2072:2087 */
      div
        /* "#utility.yul":2069:2070 */
      dup5
        /* "#utility.yul":2066:2088 */
      eq
        /* "#utility.yul":2046:2047 */
      dup4
        /* "#utility.yul":2039:2048 */
      iszero
        /* "#utility.yul":2019:2102 */
      or
        /* "#utility.yul":1999:2112 */
      iszero
        /* "#utility.yul":1996:2135 */
      iszero
      tag_49
      jumpi
        /* "#utility.yul":2115:2133 */
      tag_50
      tag_23
      jump	// in
    tag_50:
        /* "#utility.yul":1996:2135 */
    tag_49:
        /* "#utility.yul":1780:2142 */
      pop
        /* "#utility.yul":1732:2142 */
    tag_45:
      swap3
      swap2
      pop
      pop
      jump	// out
        /* "#utility.yul":2148:2328 */
    tag_24:
        /* "#utility.yul":2196:2273 */
      0x4e487b7100000000000000000000000000000000000000000000000000000000
        /* "#utility.yul":2193:2194 */
      0x00
        /* "#utility.yul":2186:2274 */
      mstore
        /* "#utility.yul":2293:2297 */
      0x12
        /* "#utility.yul":2290:2291 */
      0x04
        /* "#utility.yul":2283:2298 */
      mstore
        /* "#utility.yul":2317:2321 */
      0x24
        /* "#utility.yul":2314:2315 */
      0x00
        /* "#utility.yul":2307:2322 */
      revert
        /* "#utility.yul":2148:2328 */
    tag_51:
      jump	// out
        /* "#utility.yul":2334:2519 */
    tag_13:
        /* "#utility.yul":2374:2375 */
      0x00
        /* "#utility.yul":2391:2411 */
      tag_53
        /* "#utility.yul":2409:2410 */
      dup3
        /* "#utility.yul":2391:2411 */
      tag_19
      jump	// in
    tag_53:
        /* "#utility.yul":2386:2411 */
      swap2
      pop
        /* "#utility.yul":2425:2445 */
      tag_54
        /* "#utility.yul":2443:2444 */
      dup4
        /* "#utility.yul":2425:2445 */
      tag_19
      jump	// in
    tag_54:
        /* "#utility.yul":2420:2445 */
      swap3
      pop
        /* "#utility.yul":2464:2465 */
      dup3
        /* "#utility.yul":2457:2466 */
      iszero
        /* "#utility.yul":2454:2489 */
      iszero
      tag_55
      jumpi
        /* "#utility.yul":2469:2487 */
      tag_56
      tag_24
      jump	// in
    tag_56:
        /* "#utility.yul":2454:2489 */
    tag_55:
        /* "#utility.yul":2511:2512 */
      dup3
        /* "#utility.yul":2508:2509 */
      dup3
        /* "#utility.yul":2504:2513 */
      div
        /* "#utility.yul":2499:2513 */
      swap1
      pop
        /* "#utility.yul":2334:2519 */
    tag_52:
      swap3
      swap2
      pop
      pop
      jump	// out
        /* "#utility.yul":2525:2719 */
    tag_15:
        /* "#utility.yul":2565:2569 */
      0x00
        /* "#utility.yul":2585:2605 */
      tag_58
        /* "#utility.yul":2603:2604 */
      dup3
        /* "#utility.yul":2585:2605 */
      tag_19
      jump	// in
    tag_58:
        /* "#utility.yul":2580:2605 */
      swap2
      pop
        /* "#utility.yul":2619:2639 */
      tag_59
        /* "#utility.yul":2637:2638 */
      dup4
        /* "#utility.yul":2619:2639 */
      tag_19
      jump	// in
    tag_59:
        /* "#utility.yul":2614:2639 */
      swap3
      pop
        /* "#utility.yul":2663:2664 */
      dup3
        /* "#utility.yul":2660:2661 */
      dup3
        /* "#utility.yul":2656:2665 */
      sub
        /* "#utility.yul":2648:2665 */
      swap1
      pop
        /* "#utility.yul":2687:2688 */
      dup2
        /* "#utility.yul":2681:2685 */
      dup2
        /* "#utility.yul":2678:2689 */
      gt
        /* "#utility.yul":2675:2712 */
      iszero
      tag_60
      jumpi
        /* "#utility.yul":2692:2710 */
      tag_61
      tag_23
      jump	// in
    tag_61:
        /* "#utility.yul":2675:2712 */
    tag_60:
        /* "#utility.yul":2525:2719 */
    tag_57:
      swap3
      swap2
      pop
      pop
      jump	// out
    tag_25:

    auxdata: 0xa26469706673582212207502f05d9a0ddc707833fc64a678190220f72b7a5db8bacace02b1183b01143c64736f6c63430008220033
}


======= Factory.sol:Voucher =======
EVM assembly:
    /* "Factory.sol":318:439 */
  mstore(0x40, memoryguard(0xa0))
    /* "Factory.sol":378:437 */
  callvalue
  dup1
  iszero
  tag_1
  jumpi
  revert(0x00, 0x00)
tag_1:
  pop
  mload(0x40)
  sub(codesize, bytecodeSize)
  dup1
  bytecodeSize
  dup4
  codecopy
  dup2
  dup2
  add
  0x40
  mstore
  dup2
  add
  swap1
  tag_2
  swap2
  swap1
  tag_3
  jump	// in
tag_2:
tag_4:
    /* "Factory.sol":424:430 */
  dup1
    /* "Factory.sol":416:430 */
  0x80
  dup2
  dup2
  mstore
  0x20
  add
  pop
  pop
    /* "Factory.sol":378:437 */
tag_5:
  pop
    /* "Factory.sol":318:439 */
  jump(tag_6)
    /* "#utility.yul":7:82 */
  jump(tag_13)
tag_7:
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
tag_14:
  swap1
  jump	// out
    /* "#utility.yul":88:205 */
tag_8:
    /* "#utility.yul":197:198 */
  0x00
    /* "#utility.yul":194:195 */
  0x00
    /* "#utility.yul":187:199 */
  revert
    /* "#utility.yul":88:205 */
tag_15:
  jump	// out
    /* "#utility.yul":211:328 */
tag_9:
    /* "#utility.yul":320:321 */
  0x00
    /* "#utility.yul":317:318 */
  0x00
    /* "#utility.yul":310:322 */
  revert
    /* "#utility.yul":211:328 */
tag_16:
  jump	// out
    /* "#utility.yul":334:411 */
tag_10:
    /* "#utility.yul":371:378 */
  0x00
    /* "#utility.yul":400:405 */
  dup2
    /* "#utility.yul":389:405 */
  swap1
  pop
    /* "#utility.yul":334:411 */
tag_17:
  swap2
  swap1
  pop
  jump	// out
    /* "#utility.yul":417:539 */
tag_11:
    /* "#utility.yul":490:514 */
  tag_19
    /* "#utility.yul":508:513 */
  dup2
    /* "#utility.yul":490:514 */
  tag_10
  jump	// in
tag_19:
    /* "#utility.yul":483:488 */
  dup2
    /* "#utility.yul":480:515 */
  eq
    /* "#utility.yul":473:516 */
  iszero
    /* "#utility.yul":470:533 */
  iszero
  tag_20
  jumpi
    /* "#utility.yul":529:530 */
  0x00
    /* "#utility.yul":526:527 */
  0x00
    /* "#utility.yul":519:531 */
  revert
    /* "#utility.yul":470:533 */
tag_20:
    /* "#utility.yul":417:539 */
  pop
tag_18:
  jump	// out
    /* "#utility.yul":545:688 */
tag_12:
    /* "#utility.yul":602:607 */
  0x00
    /* "#utility.yul":633:639 */
  dup2
    /* "#utility.yul":627:640 */
  mload
    /* "#utility.yul":618:640 */
  swap1
  pop
    /* "#utility.yul":649:682 */
  tag_22
    /* "#utility.yul":676:681 */
  dup2
    /* "#utility.yul":649:682 */
  tag_11
  jump	// in
tag_22:
    /* "#utility.yul":545:688 */
tag_21:
  swap3
  swap2
  pop
  pop
  jump	// out
    /* "#utility.yul":694:1045 */
tag_3:
    /* "#utility.yul":764:770 */
  0x00
    /* "#utility.yul":813:815 */
  0x20
    /* "#utility.yul":801:810 */
  dup3
    /* "#utility.yul":792:799 */
  dup5
    /* "#utility.yul":788:811 */
  sub
    /* "#utility.yul":784:816 */
  slt
    /* "#utility.yul":781:900 */
  iszero
  tag_24
  jumpi
    /* "#utility.yul":819:898 */
  tag_25
  tag_8
  jump	// in
tag_25:
    /* "#utility.yul":781:900 */
tag_24:
    /* "#utility.yul":939:940 */
  0x00
    /* "#utility.yul":964:1028 */
  tag_26
    /* "#utility.yul":1020:1027 */
  dup5
    /* "#utility.yul":1011:1017 */
  dup3
    /* "#utility.yul":1000:1009 */
  dup6
    /* "#utility.yul":996:1018 */
  add
    /* "#utility.yul":964:1028 */
  tag_12
  jump	// in
tag_26:
    /* "#utility.yul":954:1028 */
  swap2
  pop
    /* "#utility.yul":910:1038 */
  pop
    /* "#utility.yul":694:1045 */
tag_23:
  swap3
  swap2
  pop
  pop
  jump	// out
tag_13:
    /* "Factory.sol":318:439 */
tag_6:
  mload(0x80)
  codecopy(mload(0x40), dataOffset(sub_0), dataSize(sub_0))
  mload(0x40)
  assignImmutable("0xd4d1a59767271eefdc7830a772b9732a11d503531d972ab8c981a6b1c0e666e5")
  return(mload(0x40), dataSize(sub_0))
stop

sub_0: assembly {
        /* "Factory.sol":318:439 */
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
      0xad11c131
      eq
      tag_3
      jumpi
      jump(tag_2)
    tag_2:
      revert(0x00, 0x00)
        /* "Factory.sol":341:371 */
    tag_3:
      tag_4
      tag_5
      jump	// in
    tag_4:
      mload(0x40)
      tag_6
      swap2
      swap1
      tag_7
      jump	// in
    tag_6:
      mload(0x40)
      dup1
      swap2
      sub
      swap1
      return
    tag_5:
      immutable("0xd4d1a59767271eefdc7830a772b9732a11d503531d972ab8c981a6b1c0e666e5")
      dup2
      jump	// out
        /* "#utility.yul":7:84 */
      jump(tag_10)
    tag_8:
        /* "#utility.yul":44:51 */
      0x00
        /* "#utility.yul":73:78 */
      dup2
        /* "#utility.yul":62:78 */
      swap1
      pop
        /* "#utility.yul":7:84 */
    tag_11:
      swap2
      swap1
      pop
      jump	// out
        /* "#utility.yul":90:208 */
    tag_9:
        /* "#utility.yul":177:201 */
      tag_13
        /* "#utility.yul":195:200 */
      dup2
        /* "#utility.yul":177:201 */
      tag_8
      jump	// in
    tag_13:
        /* "#utility.yul":172:175 */
      dup3
        /* "#utility.yul":165:202 */
      mstore
        /* "#utility.yul":90:208 */
      pop
      pop
    tag_12:
      jump	// out
        /* "#utility.yul":214:436 */
    tag_7:
        /* "#utility.yul":307:311 */
      0x00
        /* "#utility.yul":345:347 */
      0x20
        /* "#utility.yul":334:343 */
      dup3
        /* "#utility.yul":330:348 */
      add
        /* "#utility.yul":322:348 */
      swap1
      pop
        /* "#utility.yul":358:429 */
      tag_15
        /* "#utility.yul":426:427 */
      0x00
        /* "#utility.yul":415:424 */
      dup4
        /* "#utility.yul":411:428 */
      add
        /* "#utility.yul":402:408 */
      dup5
        /* "#utility.yul":358:429 */
      tag_9
      jump	// in
    tag_15:
        /* "#utility.yul":214:436 */
    tag_14:
      swap3
      swap2
      pop
      pop
      jump	// out
    tag_10:

    auxdata: 0xa264697066735822122031b7b792e48927facd6e47cef1468180dec33441d93e4be96cb9327f1d17d7df64736f6c63430008220033
}

