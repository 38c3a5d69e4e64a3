<?xml version="1.0" encoding="UTF-8"?>
<!-- Written for the tests: it describes no real code, and its text tries to be more than text. -->
<spill-map version="1" compiler="evmspill 0.1.0">
 <unit contract="Toy.sol:Toy" code="runtime" placement="guard" reason="memory-safe" size="200" keccak256="0xabababababababababababababababababababababababababababababababab" height="12" slots="2" values="4" stores="4" loads="5" gas="54" bytes="36">
  <options level="0" runs="200" reach="16" evm-version="osaka"/>
  <region address="256" size="64" guard="128" heap="448" colouring-saved="1" overlay-saved="1"/>
  <external selector="0x12345678" name="outer(uint256)" height="12" source="0" begin="19" end="214" line="2" column="5"/>
  <external height="2"/>
  <function id="0" name="(dispatch)" height="2" total-height="12" below="0">
   <code from="0" to="20"/>
   <call pc="10" callee="1"/>
  </function>
  <function id="1" name="Toy.outer" frame-address="256" frame-slots="2" height="8" total-height="11" below="1" source="0" begin="19" end="214" line="2" column="5">
   <code from="20" to="150"/>
   <call pc="60" callee="2"/>
  </function>
  <function id="2" name="Toy.inner" frame-address="288" frame-slots="1" height="4" total-height="4" below="8" source="0" begin="219" end="299" line="6" column="5">
   <code from="150" to="200"/>
  </function>
  <slot address="256">
   <value id="0" function="1" kind="local" within="Toy.outer" gas="18" bytes="12" loop-depth="1" source="0" begin="79" end="90" line="3" column="21">
    <variable name="kept" source="0" begin="72" end="76" line="3" column="14"/>
    <variable name="a" source="0" begin="239" end="240" line="6" column="25"/>
    <cause kind="reach" blocked="größe" depth="18" candidates="5" weight="750" source="0" begin="105" end="116" line="3" column="45"/>
    <live from="31" to="140"/>
    <store pc="30" slot="256"/>
    <load pc="50" slot="256" source="0" begin="111" end="115"/>
    <load pc="100" slot="256" source="0" begin="144" end="148"/>
   </value>
  </slot>
  <slot address="288">
   <value id="1" function="1" kind="local" within="Toy.outer" gas="12" bytes="8" loop-depth="0" source="0" begin="105" end="116" line="3" column="45">
    <variable name="later" source="0" begin="97" end="102" line="3" column="37"/>
    <cause kind="join"/>
    <live from="71" to="81"/>
    <store pc="70" slot="288"/>
    <load pc="80" slot="288"/>
   </value>
   <value id="2" function="1" kind="local" within="Toy.outer" gas="12" bytes="8" loop-depth="1" source="0" begin="144" end="152" line="4" column="27">
    <live from="111" to="121"/>
    <store pc="110" slot="288"/>
    <load pc="120" slot="288"/>
   </value>
   <value id="3" function="2" kind="local" within="Toy.inner" gas="12" bytes="8" loop-depth="0">
    <variable name="local&lt;b&gt;&amp;&#x9b;&#10;" source="0" begin="273" end="278" line="6" column="59"/>
    <cause kind="height"/>
    <live from="161" to="181"/>
    <store pc="160" slot="288"/>
    <load pc="180" slot="288"/>
   </value>
  </slot>
  <heights>0 2 20 6 60 9 90 7 150 12</heights>
 </unit>
 <unit contract="Toy.sol:Toy" code="creation" placement="none" reason="memory-safe" size="230" keccak256="0xabababababababababababababababababababababababababababababababab" height="3" slots="0" values="0" stores="0" loads="0" gas="0" bytes="0">
  <options level="0" runs="200" reach="16" evm-version="osaka"/>
 </unit>
 <source id="0" name="Toy.sol">contract Toy {
    function outer(uint größe) external {
        uint kept = größe + 1; uint later = inner(kept);
        for (;;) later += kept * 2; // &lt;/script&gt;&lt;img src=x onerror=alert(1)&gt; &lt;!-- &#x202e;&#x9b;31m
    }
    function inner(uint a) internal returns (uint) { uint local = a; return local; }
}
</source>
</spill-map>
