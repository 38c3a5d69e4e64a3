
======= Shop.sol:Item =======
EVM assembly:
    /* "Shop.sol":216:456  contract Item {... */
  mstore(0x40, memoryguard(0xa0))
    /* "Shop.sol":262:263  7 */
  0x07
    /* "Shop.sol":236:263  uint256 immutable price = 7 */
  0x80
  swap1
  dup2
  mstore
  0x20
  add
  pop
    /* "Shop.sol":321:327  listed */
  or(tag_0_8, shl(0x20, tag_1))
    /* "Shop.sol":269:327  function() internal pure returns (uint256) lookup = listed */
  0x00
  exp(0x0100, 0x00)
  dup2
  sload
  dup2
  0xffffffffffffffff
  mul
  not
  and
  swap1
  dup4
  0xffffffffffffffff
  and
  mul
  or
  swap1
  sstore
  pop
    /* "Shop.sol":216:456  contract Item {... */
  callvalue
  dup1
  iszero
  tag_2
  jumpi
  revert(0x00, 0x00)
tag_2:
  pop
  jump(tag_3)
    /* "Shop.sol":334:397  function listed() internal pure returns (uint256) { return 7; } */
tag_1:
    /* "Shop.sol":375:382  uint256 */
  0x00
    /* "Shop.sol":393:394  7 */
  0x07
    /* "Shop.sol":386:394  return 7 */
  swap1
  pop
  jump(tag_4)
    /* "Shop.sol":334:397  function listed() internal pure returns (uint256) { return 7; } */
tag_4:
  swap1
  jump	// out
    /* "Shop.sol":216:456  contract Item {... */
tag_3:
  mload(0x80)
  codecopy(mload(0x40), dataOffset(sub_0), dataSize(sub_0))
  mload(0x40)
  assignImmutable("0x939eb54753ed0cc7e2272bfb34cbe098308c93936ed54d79078f76ade0b2e789")
  return(mload(0x40), dataSize(sub_0))
stop

sub_0: assembly {
        /* "Shop.sol":216:456  contract Item {... */
      mstore(0x40, memoryguard(0x80))
      jumpi(tag_1, lt(calldatasize, 0x04))
    tag_1:
    tag_2:
      callvalue
      dup1
      iszero
      tag_3
      jumpi
      revert(0x00, 0x00)
    tag_3:
      pop
        /* "Shop.sol":403:454  fallback() external { require(lookup() == price); } */
    tag_4:
        /* "Shop.sol":445:450  price */
      immutable("0x939eb54753ed0cc7e2272bfb34cbe098308c93936ed54d79078f76ade0b2e789")
        /* "Shop.sol":433:441  lookup() */
      tag_6
        /* "Shop.sol":433:439  lookup */
      0x00
      0x00
      swap1
      sload
      swap1
      0x0100
      exp
      swap1
      div
      dup1
      iszero
      tag_7
      mul
      or
      0xffffffffffffffff
      and
        /* "Shop.sol":433:441  lookup() */
      0xffffffff
      and
      dup1
      tag_8
      eq
      tag_9
      jumpi
      tag_10
      tag_11
      jump	// in
    tag_10:
    tag_9:
      pop
      tag_8
      jump	// in
    tag_6:
        /* "Shop.sol":433:450  lookup() == price */
      eq
        /* "Shop.sol":425:451  require(lookup() == price) */
      iszero
      iszero
      tag_12
      jumpi
      revert(0x00, 0x00)
    tag_12:
        /* "Shop.sol":403:454  fallback() external { require(lookup() == price); } */
    tag_5:
        /* "Shop.sol":216:456  contract Item {... */
      stop
        /* "Shop.sol":334:397  function listed() internal pure returns (uint256) { return 7; } */
    tag_8:
        /* "Shop.sol":375:382  uint256 */
      0x00
        /* "Shop.sol":393:394  7 */
      0x07
        /* "Shop.sol":386:394  return 7 */
      swap1
      pop
      jump(tag_13)
        /* "Shop.sol":334:397  function listed() internal pure returns (uint256) { return 7; } */
    tag_13:
      swap1
      jump	// out
    tag_7:
      tag_14
      tag_11
      jump	// in
    tag_14:
      jump	// out
        /* "#utility.yul":7:187   */
      jump(tag_15)
    tag_11:
        /* "#utility.yul":55:132   */
      0x4e487b7100000000000000000000000000000000000000000000000000000000
        /* "#utility.yul":52:53   */
      0x00
        /* "#utility.yul":45:133   */
      mstore
        /* "#utility.yul":152:156   */
      0x51
        /* "#utility.yul":149:150   */
      0x04
        /* "#utility.yul":142:157   */
      mstore
        /* "#utility.yul":176:180   */
      0x24
        /* "#utility.yul":173:174   */
      0x00
        /* "#utility.yul":166:181   */
      revert
        /* "#utility.yul":7:187   */
    tag_16:
      jump	// out
    tag_15:

    auxdata: 0xa26469706673582212207ee6cc9208b4874c1ea18d1007220c2bace80ccd4023b9ce55957782f6d377a864736f6c63430008220033
}


======= Shop.sol:Priced =======
EVM assembly:


======= Shop.sol:Receipt =======
EVM assembly:
    /* "Shop.sol":779:798  contract Receipt {} */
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
        /* "Shop.sol":779:798  contract Receipt {} */
      mstore(0x40, memoryguard(0x80))
      jumpi(tag_1, lt(calldatasize, 0x04))
    tag_1:
      revert(0x00, 0x00)

    auxdata: 0xa2646970667358221220eabeaae97c3315e352676f385235fb84355ac607053dc8f412c79efa792ae05964736f6c63430008220033
}


======= Shop.sol:Shop =======
EVM assembly:
    /* "Shop.sol":458:777  contract Shop {... */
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
        /* "Shop.sol":458:777  contract Shop {... */
      mstore(0x40, memoryguard(0x80))
      jumpi(tag_1, lt(calldatasize, 0x04))
    tag_1:
    tag_2:
      callvalue
      dup1
      iszero
      tag_3
      jumpi
      revert(0x00, 0x00)
    tag_3:
      pop
      0x00
      calldatasize
        /* "Shop.sol":478:775  fallback(bytes calldata) external returns (bytes memory) {... */
    tag_4:
        /* "Shop.sol":521:533  bytes memory */
      0x60
        /* "Shop.sol":563:564  3 */
      0x03
        /* "Shop.sol":549:552  Tax */
      linkerSymbol("9b40acca29939849a363390061e6759f4b7ea9df4b54c4559a23884d7ab633d2")
        /* "Shop.sol":549:557  Tax.rate */
      0x2c4e722e
        /* "Shop.sol":549:559  Tax.rate() */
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
      delegatecall
      iszero
      dup1
      iszero
      tag_7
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
    tag_7:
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
      tag_8
      swap2
      swap1
      tag_9
      jump	// in
    tag_8:
        /* "Shop.sol":549:564  Tax.rate() == 3 */
      eq
        /* "Shop.sol":545:598  if (Tax.rate() == 3) return type(Receipt).runtimeCode */
      iszero
      tag_10
      jumpi
        /* "Shop.sol":573:598  type(Receipt).runtimeCode */
      mload(0x40)
      dup1
      0x20
      add
      tag_11
      swap1
      tag_12
      jump	// in
    tag_11:
      0x20
      dup3
      add
      dup2
      sub
      dup3
      mstore
      not(0x1f)
      0x1f
      dup3
      add
      and
      0x40
      mstore
      pop
        /* "Shop.sol":566:598  return type(Receipt).runtimeCode */
      swap1
      pop
      jump(tag_5)
        /* "Shop.sol":545:598  if (Tax.rate() == 3) return type(Receipt).runtimeCode */
    tag_10:
        /* "Shop.sol":608:618  new Item() */
      mload(0x40)
      tag_13
      swap1
      tag_14
      jump	// in
    tag_13:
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
      tag_15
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
    tag_15:
      pop
      pop
        /* "Shop.sol":628:768  return "A string of more than one hundred and twenty-eight bytes is kept as data after the code, so that this input has a blob to refer to." */
      mload(0x40)
      dup1
      0xc0
      add
      0x40
      mstore
      dup1
      0x83
      dup2
      mstore
      0x20
      add
      data_ac6301d0a6defca5148c08f9de6af06bd5d1b8f2032abd3be10e4b4f2be4ef7e
      0x83
      swap2
      codecopy
      swap1
      pop
      jump(tag_5)
        /* "Shop.sol":478:775  fallback(bytes calldata) external returns (bytes memory) {... */
    tag_5:
      swap2
      pop
      pop
        /* "Shop.sol":458:777  contract Shop {... */
      dup1
      mload
      swap1
      0x20
      add
      return
    tag_12:
      dataSize(sub_0)
      dup1
      dataOffset(sub_0)
      dup4
      codecopy
      add
      swap1
      jump	// out
    tag_14:
      dataSize(sub_1)
      dup1
      dataOffset(sub_1)
      dup4
      codecopy
      add
      swap1
      jump	// out
        /* "#utility.yul":7:82   */
      jump(tag_22)
    tag_16:
        /* "#utility.yul":40:46   */
      0x00
        /* "#utility.yul":73:75   */
      0x40
        /* "#utility.yul":67:76   */
      mload
        /* "#utility.yul":57:76   */
      swap1
      pop
        /* "#utility.yul":7:82   */
    tag_23:
      swap1
      jump	// out
        /* "#utility.yul":88:205   */
    tag_17:
        /* "#utility.yul":197:198   */
      0x00
        /* "#utility.yul":194:195   */
      0x00
        /* "#utility.yul":187:199   */
      revert
        /* "#utility.yul":88:205   */
    tag_24:
      jump	// out
        /* "#utility.yul":211:328   */
    tag_18:
        /* "#utility.yul":320:321   */
      0x00
        /* "#utility.yul":317:318   */
      0x00
        /* "#utility.yul":310:322   */
      revert
        /* "#utility.yul":211:328   */
    tag_25:
      jump	// out
        /* "#utility.yul":334:411   */
    tag_19:
        /* "#utility.yul":371:378   */
      0x00
        /* "#utility.yul":400:405   */
      dup2
        /* "#utility.yul":389:405   */
      swap1
      pop
        /* "#utility.yul":334:411   */
    tag_26:
      swap2
      swap1
      pop
      jump	// out
        /* "#utility.yul":417:539   */
    tag_20:
        /* "#utility.yul":490:514   */
      tag_28
        /* "#utility.yul":508:513   */
      dup2
        /* "#utility.yul":490:514   */
      tag_19
      jump	// in
    tag_28:
        /* "#utility.yul":483:488   */
      dup2
        /* "#utility.yul":480:515   */
      eq
        /* "#utility.yul":473:516   */
      iszero
        /* "#utility.yul":470:533   */
      iszero
      tag_29
      jumpi
        /* "#utility.yul":529:530   */
      0x00
        /* "#utility.yul":526:527   */
      0x00
        /* "#utility.yul":519:531   */
      revert
        /* "#utility.yul":470:533   */
    tag_29:
        /* "#utility.yul":417:539   */
      pop
    tag_27:
      jump	// out
        /* "#utility.yul":545:688   */
    tag_21:
        /* "#utility.yul":602:607   */
      0x00
        /* "#utility.yul":633:639   */
      dup2
        /* "#utility.yul":627:640   */
      mload
        /* "#utility.yul":618:640   */
      swap1
      pop
        /* "#utility.yul":649:682   */
      tag_31
        /* "#utility.yul":676:681   */
      dup2
        /* "#utility.yul":649:682   */
      tag_20
      jump	// in
    tag_31:
        /* "#utility.yul":545:688   */
    tag_30:
      swap3
      swap2
      pop
      pop
      jump	// out
        /* "#utility.yul":694:1045   */
    tag_9:
        /* "#utility.yul":764:770   */
      0x00
        /* "#utility.yul":813:815   */
      0x20
        /* "#utility.yul":801:810   */
      dup3
        /* "#utility.yul":792:799   */
      dup5
        /* "#utility.yul":788:811   */
      sub
        /* "#utility.yul":784:816   */
      slt
        /* "#utility.yul":781:900   */
      iszero
      tag_33
      jumpi
        /* "#utility.yul":819:898   */
      tag_34
      tag_17
      jump	// in
    tag_34:
        /* "#utility.yul":781:900   */
    tag_33:
        /* "#utility.yul":939:940   */
      0x00
        /* "#utility.yul":964:1028   */
      tag_35
        /* "#utility.yul":1020:1027   */
      dup5
        /* "#utility.yul":1011:1017   */
      dup3
        /* "#utility.yul":1000:1009   */
      dup6
        /* "#utility.yul":996:1018   */
      add
        /* "#utility.yul":964:1028   */
      tag_21
      jump	// in
    tag_35:
        /* "#utility.yul":954:1028   */
      swap2
      pop
        /* "#utility.yul":910:1038   */
      pop
        /* "#utility.yul":694:1045   */
    tag_32:
      swap3
      swap2
      pop
      pop
      jump	// out
    tag_22:
    stop
    data_ac6301d0a6defca5148c08f9de6af06bd5d1b8f2032abd3be10e4b4f2be4ef7e 4120737472696e67206f66206d6f7265207468616e206f6e652068756e6472656420616e64207477656e74792d6569676874206279746573206973206b65707420617320646174612061667465722074686520636f64652c20736f2074686174207468697320696e70757420686173206120626c6f6220746f20726566657220746f2e

    sub_0: assembly {
            /* "Shop.sol":779:798  contract Receipt {} */
          mstore(0x40, memoryguard(0x80))
          jumpi(tag_1, lt(calldatasize, 0x04))
        tag_1:
          revert(0x00, 0x00)

        auxdata: 0xa2646970667358221220eabeaae97c3315e352676f385235fb84355ac607053dc8f412c79efa792ae05964736f6c63430008220033
    }

    sub_1: assembly {
            /* "Shop.sol":216:456  contract Item {... */
          mstore(0x40, memoryguard(0xa0))
            /* "Shop.sol":262:263  7 */
          0x07
            /* "Shop.sol":236:263  uint256 immutable price = 7 */
          0x80
          swap1
          dup2
          mstore
          0x20
          add
          pop
            /* "Shop.sol":321:327  listed */
          or(tag_0_8, shl(0x20, tag_1))
            /* "Shop.sol":269:327  function() internal pure returns (uint256) lookup = listed */
          0x00
          exp(0x0100, 0x00)
          dup2
          sload
          dup2
          0xffffffffffffffff
          mul
          not
          and
          swap1
          dup4
          0xffffffffffffffff
          and
          mul
          or
          swap1
          sstore
          pop
            /* "Shop.sol":216:456  contract Item {... */
          callvalue
          dup1
          iszero
          tag_2
          jumpi
          revert(0x00, 0x00)
        tag_2:
          pop
          jump(tag_3)
            /* "Shop.sol":334:397  function listed() internal pure returns (uint256) { return 7; } */
        tag_1:
            /* "Shop.sol":375:382  uint256 */
          0x00
            /* "Shop.sol":393:394  7 */
          0x07
            /* "Shop.sol":386:394  return 7 */
          swap1
          pop
          jump(tag_4)
            /* "Shop.sol":334:397  function listed() internal pure returns (uint256) { return 7; } */
        tag_4:
          swap1
          jump	// out
            /* "Shop.sol":216:456  contract Item {... */
        tag_3:
          mload(0x80)
          codecopy(mload(0x40), dataOffset(sub_0), dataSize(sub_0))
          mload(0x40)
          assignImmutable("0x939eb54753ed0cc7e2272bfb34cbe098308c93936ed54d79078f76ade0b2e789")
          return(mload(0x40), dataSize(sub_0))
        stop

        sub_0: assembly {
                /* "Shop.sol":216:456  contract Item {... */
              mstore(0x40, memoryguard(0x80))
              jumpi(tag_1, lt(calldatasize, 0x04))
            tag_1:
            tag_2:
              callvalue
              dup1
              iszero
              tag_3
              jumpi
              revert(0x00, 0x00)
            tag_3:
              pop
                /* "Shop.sol":403:454  fallback() external { require(lookup() == price); } */
            tag_4:
                /* "Shop.sol":445:450  price */
              immutable("0x939eb54753ed0cc7e2272bfb34cbe098308c93936ed54d79078f76ade0b2e789")
                /* "Shop.sol":433:441  lookup() */
              tag_6
                /* "Shop.sol":433:439  lookup */
              0x00
              0x00
              swap1
              sload
              swap1
              0x0100
              exp
              swap1
              div
              dup1
              iszero
              tag_7
              mul
              or
              0xffffffffffffffff
              and
                /* "Shop.sol":433:441  lookup() */
              0xffffffff
              and
              dup1
              tag_8
              eq
              tag_9
              jumpi
              tag_10
              tag_11
              jump	// in
            tag_10:
            tag_9:
              pop
              tag_8
              jump	// in
            tag_6:
                /* "Shop.sol":433:450  lookup() == price */
              eq
                /* "Shop.sol":425:451  require(lookup() == price) */
              iszero
              iszero
              tag_12
              jumpi
              revert(0x00, 0x00)
            tag_12:
                /* "Shop.sol":403:454  fallback() external { require(lookup() == price); } */
            tag_5:
                /* "Shop.sol":216:456  contract Item {... */
              stop
                /* "Shop.sol":334:397  function listed() internal pure returns (uint256) { return 7; } */
            tag_8:
                /* "Shop.sol":375:382  uint256 */
              0x00
                /* "Shop.sol":393:394  7 */
              0x07
                /* "Shop.sol":386:394  return 7 */
              swap1
              pop
              jump(tag_13)
                /* "Shop.sol":334:397  function listed() internal pure returns (uint256) { return 7; } */
            tag_13:
              swap1
              jump	// out
            tag_7:
              tag_14
              tag_11
              jump	// in
            tag_14:
              jump	// out
                /* "#utility.yul":7:187   */
              jump(tag_15)
            tag_11:
                /* "#utility.yul":55:132   */
              0x4e487b7100000000000000000000000000000000000000000000000000000000
                /* "#utility.yul":52:53   */
              0x00
                /* "#utility.yul":45:133   */
              mstore
                /* "#utility.yul":152:156   */
              0x51
                /* "#utility.yul":149:150   */
              0x04
                /* "#utility.yul":142:157   */
              mstore
                /* "#utility.yul":176:180   */
              0x24
                /* "#utility.yul":173:174   */
              0x00
                /* "#utility.yul":166:181   */
              revert
                /* "#utility.yul":7:187   */
            tag_16:
              jump	// out
            tag_15:

            auxdata: 0xa26469706673582212207ee6cc9208b4874c1ea18d1007220c2bace80ccd4023b9ce55957782f6d377a864736f6c63430008220033
        }
    }

    auxdata: 0xa26469706673582212208c981399c34ebde2530dcce8643c88e3bda55245e7d737e0d064cef38b9d09d564736f6c63430008220033
}


======= Shop.sol:Tax =======
EVM assembly:
    /* "Shop.sol":133:214  library Tax {... */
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
        /* "Shop.sol":133:214  library Tax {... */
      eq(address, deployTimeAddress())
      mstore(0x40, memoryguard(0x80))
      jumpi(tag_1, lt(calldatasize, 0x04))
      shr(0xe0, calldataload(0x00))
      dup1
      0x2c4e722e
      eq
      tag_2
      jumpi
      jump(tag_1)
    tag_1:
      revert(0x00, 0x00)
        /* "Shop.sol":151:212  function rate() external pure returns (uint256) { return 3; } */
    tag_2:
      tag_3
      tag_4
      jump	// in
    tag_3:
      mload(0x40)
      tag_5
      swap2
      swap1
      tag_6
      jump	// in
    tag_5:
      mload(0x40)
      dup1
      swap2
      sub
      swap1
      return
    tag_4:
        /* "Shop.sol":190:197  uint256 */
      0x00
        /* "Shop.sol":208:209  3 */
      0x03
        /* "Shop.sol":201:209  return 3 */
      swap1
      pop
      jump(tag_7)
        /* "Shop.sol":151:212  function rate() external pure returns (uint256) { return 3; } */
    tag_7:
      swap1
      jump	// out
        /* "#utility.yul":7:84   */
      jump(tag_10)
    tag_8:
        /* "#utility.yul":44:51   */
      0x00
        /* "#utility.yul":73:78   */
      dup2
        /* "#utility.yul":62:78   */
      swap1
      pop
        /* "#utility.yul":7:84   */
    tag_11:
      swap2
      swap1
      pop
      jump	// out
        /* "#utility.yul":90:216   */
    tag_9:
        /* "#utility.yul":185:209   */
      tag_13
        /* "#utility.yul":203:208   */
      dup2
        /* "#utility.yul":185:209   */
      tag_8
      jump	// in
    tag_13:
        /* "#utility.yul":180:183   */
      dup3
        /* "#utility.yul":173:210   */
      mstore
        /* "#utility.yul":90:216   */
      pop
      pop
    tag_12:
      jump	// out
        /* "#utility.yul":222:460   */
    tag_6:
        /* "#utility.yul":323:327   */
      0x00
        /* "#utility.yul":361:363   */
      0x20
        /* "#utility.yul":350:359   */
      dup3
        /* "#utility.yul":346:364   */
      add
        /* "#utility.yul":338:364   */
      swap1
      pop
        /* "#utility.yul":374:453   */
      tag_15
        /* "#utility.yul":450:451   */
      0x00
        /* "#utility.yul":439:448   */
      dup4
        /* "#utility.yul":435:452   */
      add
        /* "#utility.yul":426:432   */
      dup5
        /* "#utility.yul":374:453   */
      tag_9
      jump	// in
    tag_15:
        /* "#utility.yul":222:460   */
    tag_14:
      swap3
      swap2
      pop
      pop
      jump	// out
    tag_10:

    auxdata: 0xa26469706673582212203d05edbe4168b52200295d5bd3fdeeb141e8d77dc2197ad778157a19caffcbda64736f6c63430008220033
}

