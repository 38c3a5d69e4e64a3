/* safety.h - whether a unit keeps the promises that the guard relies on, and the cost if not. */
#ifndef EVMSPILL_IR_SAFETY_H
#define EVMSPILL_IR_SAFETY_H

#include "support/vec.h"

enum safety_reason {
    SAFE_BY_PROMISE,
    SAFE_BY_ASSUMPTION, /* --assume-memory-safe overrode one of the reasons below */
    UNSAFE_ASSEMBLY,
    UNSAFE_NO_GUARD,
    UNSAFE_MSIZE,
    UNSAFE_FREE_POINTER,  /* stores a constant at 0x40 other than the guard */
    UNSAFE_FIXED_ADDRESS, /* accesses a constant address with an extent that may pass the guard */
    UNSAFE_OVERRUN,       /* a halting path that does so also uses a slot */
};

struct safety {
    enum safety_reason reason;
    id_vec culprits; /* the locations behind an unsafe reason */
    uint32_t guard;  /* the operand of MEMORYGUARD, where there is one */
};

/* The memory addresses that relocation moved, by what each costs. */
struct relocation_counts {
    uint32_t folded;  /* K went into a constant */
    uint32_t small;   /* proved small: one addition */
    uint32_t general; /* a + K - (a >> 128) */
};

#endif
