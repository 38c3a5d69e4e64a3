/// @use-src 0:"a.sol", 2:"b\x41.sol"
object "A" {
    code {
        /// @src 0:1:90  "contract A {..."
        mstore(64, memoryguard(0x80))
        datacopy(0, dataoffset("B"), /** @src 2:3:4 */ datasize("B.table"))
        setimmutable(0, "7", linkersymbol("a.sol:L"))
        unsafeasm()
        /// @ast-id 7
        /// @src -1:-1:-1
        function f(a, b, ) -> c, d { c, d := f(b, true) leave }
    }
    object "B" {
        code { sstore(loadimmutable("7"), datasize("B")) }
        data "table" "\u20ac\n"
    }
    data ".metadata" hex"a2_64"
}
