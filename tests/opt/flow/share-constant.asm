// A long modulus is pushed once for all its uses.
// call: 3 -> 6561
// call: -1 -> 0x698a6707245ae980698a6707245ae98
// omits: 0xfedcba9876543210fedcba987654321.*0xfedcba9876543210fedcba987654321
    0xfedcba9876543210fedcba987654321 calldataload(0) dup1 mulmod
    0xfedcba9876543210fedcba987654321 swap1 dup1 mulmod
    0xfedcba9876543210fedcba987654321 swap1 dup1 mulmod
    0 mstore
    return(0, 32)
