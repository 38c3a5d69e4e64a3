// Each load is patched, at a base that is not constant. One that nothing loads patches nothing.
// deploy: value=64
// call: -> 11 22 11
object "A" {
    code {
        let base := callvalue()
        datacopy(base, dataoffset("runtime"), datasize("runtime"))
        setimmutable(base, "first", 11)
        setimmutable(base, "second one", 22)
        setimmutable(base, "unread", 33)
        return(base, datasize("runtime"))
    }
    object "runtime" {
        code {
            function again() -> r { r := loadimmutable("first") }
            mstore(0, loadimmutable("first")) mstore(32, loadimmutable("second one")) mstore(64, again())
            return(0, 96)
        }
    }
}
