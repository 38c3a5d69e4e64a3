<?xml version="1.0" encoding="UTF-8"?>
<spill-map version="1" compiler="evmspill 0.1.0">
 <unit contract="ledger.sol:Scratch" code="creation" placement="none" reason="memory-safe" size="250" keccak256="0xa7fd40c7d0e9b707411e03bbe2bb96b7ec6aafee7bbdd94419da69bc941cd4a6" runtime-offset="21" height="3" slots="0" values="0" stores="0" loads="0" gas="0" bytes="0">
  <options level="2" runs="200" reach="4" evm-version="osaka"/>
  <function id="0" name="(creation)" height="3" total-height="3" below="0" source="0" begin="2732" end="3308" line="56" column="1">
   <code from="0" to="20"/>
  </function>
  <heights>0 2 4 3 16 2</heights>
 </unit>
 <unit contract="ledger.sol:Scratch" code="runtime" placement="relocated" reason="unsafe-assembly" size="229" keccak256="0x323192a1abdb24948a7177e8e4326d43db3dfa77ec22ad96003b93efb2c30cd4" height="8" slots="2" values="2" stores="2" loads="6" gas="44" bytes="20">
  <options level="2" runs="200" reach="4" evm-version="osaka"/>
  <region address="0" size="64" colouring-saved="0" overlay-saved="0"/>
  <relocation offset="64" folded="5" small="0" general="3" gas="54"/>
  <culprit source="0" begin="2843" end="3300" line="58" column="9"/>
  <external selector="0x58cd8c22" name="fold(uint256,uint256)" height="8" source="0" begin="2755" end="3306" line="57" column="5"/>
  <external height="3"/>
  <function id="0" name="(dispatch)" frame-address="0" frame-slots="2" height="8" total-height="8" below="0" source="0" begin="2732" end="3308" line="56" column="1">
   <code from="0" to="162"/>
  </function>
  <slot address="0">
   <value id="0" function="0" kind="local" within="Scratch.fold" gas="20" bytes="8" loop-depth="0" source="0" begin="2925" end="2954" line="60" column="26">
    <variable name="tag32" source="0" begin="2916" end="2921" line="60" column="17"/>
    <cause kind="reach" depth="6" candidates="7" weight="1478" source="0" begin="3142" end="3183" line="64" column="17"/>
    <live from="64" to="126"/>
    <store pc="63" slot="0" source="0" begin="2983" end="3004"/>
    <load pc="87" slot="0" source="0" begin="3213" end="3234"/>
    <load pc="110" slot="0" source="0" begin="3209" end="3242"/>
    <load pc="125" slot="0" source="0" begin="2755" end="3306"/>
   </value>
  </slot>
  <slot address="32">
   <value id="1" function="0" kind="local" within="Scratch.fold" gas="24" bytes="12" loop-depth="0" source="0" begin="2980" end="3009" line="61" column="26">
    <variable name="tag33" source="0" begin="2971" end="2976" line="61" column="17"/>
    <cause kind="reach" depth="5" candidates="6" weight="1700" source="0" begin="3142" end="3183" line="64" column="17"/>
    <live from="72" to="119"/>
    <store pc="71" slot="32" source="0" begin="3038" end="3059"/>
    <load pc="90" slot="32" source="0" begin="3213" end="3234"/>
    <load pc="107" slot="32" source="0" begin="3213" end="3234"/>
    <load pc="118" slot="32" source="0" begin="3213" end="3234"/>
   </value>
  </slot>
  <heights>0 2 9 3 23 2 30 8 158 2</heights>
 </unit>
 <source id="0" name="ledger.sol">// SPDX-License-Identifier: MIT
pragma solidity &gt;=0.8.0;

// Each variable named tagN ends in the byte N, so a test can tell whether a slot holds it.
library Fees {
    function rate(uint256 amount) public pure returns (uint256) { return amount / 100; }
}

contract Ledger {
    uint256 public immutable opening;

    constructor(uint256 seed) { opening = blend(seed, seed + 1, seed + 2, seed + 3); }

    function tagged(uint256 seed, uint256 tag) internal pure returns (uint256) {
        return (seed &lt;&lt; 8) | tag;
    }

    function blend(uint256 a, uint256 b, uint256 c, uint256 d) internal pure returns (uint256) {
        unchecked { return (a ^ d) * (b ^ c) + a * b + c * d; }
    }

    /// Settles `rounds` periods — «Größe» is here to put wide characters before the code.
    function settle(uint256 seed, uint256 rounds) external view returns (uint256 total) {
        unchecked {
            uint256 tag1 = tagged(seed * 3, 1); uint256 tag2 = tagged(tag1 * 5, 2);
            uint256 tag3 = tagged(tag2 * 7, 3); uint256 tag4 = tagged(tag3 * 9, 4);
            uint256 tag5 = tagged(tag4 * 11, 5); uint256 tag6 = tagged(tag5 * 13, 6);
            uint256 tag7 = tagged(tag6 * 15, 7); uint256 tag8 = tagged(tag7 * 17, 8);
            uint256 tag9 = tagged(tag8 * 19, 9); uint256 tag10 = tagged(tag9 * 21, 10);
            uint256 tag11 = tagged(tag10 * 23, 11); uint256 tag12 = tagged(tag11 * 25, 12);
            uint256 tag13 = tagged(tag12 * 27, 13); uint256 tag14 = tagged(tag13 * 29, 14);
            uint256 tag15 = tagged(tag14 * 31, 15); uint256 tag16 = tagged(tag15 * 33, 16);
            uint256 tag17 = tagged(tag16 * 35, 17); uint256 tag18 = tagged(tag17 * 37, 18);
            for (uint256 round = 0; round &lt; rounds; round++) {
                total = blend(total, tag1, tag18, tag2) ^ blend(total, tag17, tag3, tag16);
                total = blend(total, tag4, tag15, tag5) ^ blend(total, tag14, tag6, tag13);
                total = blend(total, tag7, tag12, tag8) ^ blend(total, tag11, tag9, tag10);
                if (total &amp; 1 == 1) tag1 = tagged(total, 1);
            }
            total += tag1 + Fees.rate(opening);
        }
    }

    function compound(uint256 depth, uint256 seed) public pure returns (uint256) {
        unchecked {
            uint256 tag21 = tagged(seed, 21); uint256 tag22 = tagged(tag21 * 3, 22);
            uint256 tag23 = tagged(tag22 * 5, 23); uint256 tag24 = tagged(tag23 * 7, 24);
            uint256 tag25 = tagged(tag24 * 9, 25);
            uint256 inner = depth == 0 ? 1 : compound(depth - 1, tag25);
            inner = (((inner ^ tag21) * tag25) ^ tag22) * tag24;
            return (((inner ^ tag23) * tag21) ^ tag25) * tag22 + depth;
        }
    }
}

contract Scratch {
    function fold(uint256 at, uint256 seed) external pure returns (uint256 total) {
        assembly {
            let tag31 := or(shl(8, seed), 31)
            let tag32 := or(shl(8, mul(tag31, 3)), 32)
            let tag33 := or(shl(8, mul(tag32, 5)), 33)
            let tag34 := or(shl(8, mul(tag33, 7)), 34)
            for { let i := 0 } lt(i, 3) { i := add(i, 1) } {
                mstore(at, xor(mul(total, tag31), tag34))
                total := xor(mul(mload(at), tag33), tag32)
                at := add(at, 32)
            }
        }
    }
}
</source>
</spill-map>
