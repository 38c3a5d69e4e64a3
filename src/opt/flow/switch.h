/* switch.h - what rebuilding a switch shares with moving the code before the selector's. */
#ifndef EVMSPILL_OPT_FLOW_SWITCH_H
#define EVMSPILL_OPT_FLOW_SWITCH_H

#include "ir/ir.h"

/* The edge that a switch takes for one number. */
struct arm {
    word number;
    block_id from;
    block_id to;
    uint32_t location;
};

struct multiway {
    struct function *fn;
    block_id root;
    value_id subject;
    VEC(struct arm) arms;
    struct arm otherwise;
};

/* A block's terminator, read as a comparison with a number. */
struct test {
    enum op op; /* EQ or LT; OP_COUNT if the terminator is no test */
    value_id subject;
    word number;
    uint32_t holds; /* the index of the successor where subject == number, or subject < number */
};

struct test read_test(const struct function *fn, block_id id);

/* Whether a value is the first four bytes of the call data. */
bool is_selector(const struct function *fn, value_id value);

/* Moves what the producer does before its switch on the selector into the arms, where that is
 * cheaper or needless. Each `to` must be a block without phis, whose way in is about to be built.
 */
void defer_prologue(struct multiway *multiway);

#endif
