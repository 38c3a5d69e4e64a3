/* cost.h - the one model of what code costs. Every cost is in bytes of code, with gas converted at
 * a `weight`: the bytes that are worth spending to save one gas at that place. */
#ifndef EVMSPILL_ANALYSIS_COST_H
#define EVMSPILL_ANALYSIS_COST_H

#include "analysis/frequency.h"

enum {
    PUSH_GAS = 3,
    LABEL_PUSH_BYTES = 3,
    BARE_JUMP_GAS = PUSH_GAS + 8,
    BARE_JUMP_BYTES = LABEL_PUSH_BYTES + 1,
    JUMP_GAS = BARE_JUMP_GAS + 1, /* with its JUMPDEST */
    JUMP_BYTES = BARE_JUMP_BYTES + 1,
    BRANCH_GAS = 14, /* PUSH, JUMPI, and at times a JUMPDEST */
};

/* The weight in something that runs `frequency` times for each entry to the function. */
float gas_worth(const struct function *fn, float frequency);

/* For a choice that spends many bytes at once: the runs past the first count by their square root.
 * The estimates are too rough to stake more on, and run highest where there is most code. */
float damped_weight(const struct program *program, float weight);

/* gas_worth() for a choice that copies a function or a loop. It is damped, allows for external
 * functions that are seldom called, and stops growing with `runs` where copies crowd the stack. */
float copy_worth(const struct function *fn, float frequency);

/* The same for inlining, damped twice: a call in a loop is worth little more than another. */
float inline_worth(const struct function *fn, float frequency);

/* The weight in a block, and on an edge. Both need estimate_frequency(). */
float block_weight(const struct function *fn, block_id block);
float edge_weight(const struct function *fn, block_id from, block_id to);

/* Of a DUP or a SWAP. */
static inline float shuffle_cost(float weight)
{
    return 3 * weight + 1;
}

static inline float pop_cost(float weight)
{
    return 2 * weight + 1;
}

/* CALLER and its like cost less than a DUP. */
static inline bool is_always_pushed(const struct function *fn, value_id value)
{
    return ir_is_constant(value) ||
           (op_has(ir_op(fn, value), TRAIT_INVARIANT) && ir_instr(fn, value)->arg_count == 0);
}

/* The rest are what IR is likely to come to once it is scheduled. */
float operand_bytes(const struct program *program, value_id value);

/* Both include the operands. The gas of a call is that of going there and back. */
float instr_bytes(const struct function *fn, value_id value);
float instr_gas(const struct function *fn, value_id value);

/* The phis, the body and the terminator. */
float block_bytes(const struct function *fn, block_id block);

#endif
