// The code that A deploys does not load "x". That an object further in does must not make A patch it.
// deploy:
// call: -> 0x0102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f20
object "A" {
    code {
        sstore(0, iszero(dataoffset("B.B_deployed")))
        datacopy(0, dataoffset("A_deployed"), datasize("A_deployed"))
        setimmutable(0, "x", 5)
        return(0, datasize("A_deployed"))
    }
    object "A_deployed" {
        code { mstore(0, 0x0102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f20) return(0, 32) }
    }
    object "B" {
        code { setimmutable(0, "x", 6) }
        object "B_deployed" { code { sstore(0, loadimmutable("x")) } }
    }
}
