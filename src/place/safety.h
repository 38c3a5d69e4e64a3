/* safety.h - whether a unit keeps the promises that the guard placement relies on. */
#ifndef EVMSPILL_PLACE_SAFETY_H
#define EVMSPILL_PLACE_SAFETY_H

#include "ir/ir.h"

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
    id_vec culprits; /* the origins behind an unsafe reason */
    uint32_t guard;  /* the operand of MEMORYGUARD, where there is one */
};

/* Judges a freshly lifted program, after analyse_calls(), and sets program.memory_safe. An access
 * that is exempt because its path halts gets INSTR_OVERRUNS. */
struct safety judge_memory_safety(struct program *program);

#endif
