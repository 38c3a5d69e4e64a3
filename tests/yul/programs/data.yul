// Data and objects by name: the object itself, a dotted path, an escaped name, empty data, and
// .metadata, which comes last wherever it is written.
// deploy: 0x77
// storage: 0=0x77 1=5
// call: -> 3 0x616263 0 0xc0ffee 1 0xfeed
object "Outer" {
    code {
        codecopy(0, add(dataoffset("Outer"), datasize("Outer")), 32)
        sstore(0, mload(0))
        datacopy(0, dataoffset("Maker.Made"), datasize("Maker.\x4dade"))
        pop(staticcall(gas(), create(0, 0, datasize("Maker.Made")), 0, 0, 0, 0))
        sstore(1, gt(datasize("Maker"), datasize("Maker.Made")))
        sstore(1, add(sload(1), 4))
        datacopy(0, dataoffset("Outer_deployed"), datasize("Outer_deployed"))
        return(0, datasize("Outer_deployed"))
    }
    object "Maker" {
        code { datacopy(0, dataoffset("Made"), datasize("Made")) return(0, datasize("Made")) }
        object "Made" { code { return(0, 0) } }
    }
    object "Outer_deployed" {
        code {
            mstore(0, datasize("text"))
            datacopy(61, dataoffset("text"), 3)
            mstore(64, datasize("empty"))
            datacopy(125, dataoffset("bytes"), datasize("bytes"))
            mstore(128, eq(datasize("Outer_deployed"), codesize()))
            codecopy(190, sub(codesize(), 2), 2)
            return(0, 192)
        }
        data ".metadata" hex"feed"
        data "text" "abc"
        data "empty" ""
        data "bytes" hex"c0ffee"
    }
}
