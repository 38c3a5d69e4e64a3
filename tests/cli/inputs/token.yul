object "Token" {
    code {
        datacopy(0, dataoffset("runtime"), datasize("runtime"))
        return(0, datasize("runtime"))
    }
    object "runtime" {
        code {
            function mix(seed) -> sum {
                let a := sload(1) let b := sload(2) let c := sload(3) let d := sload(4)
                sstore(a, b) sstore(c, d) sstore(seed, a) sstore(b, c) sstore(d, seed)
                sum := add(add(a, b), add(c, add(d, seed)))
            }
            sstore(0, mix(calldataload(0)))
        }
    }
}
