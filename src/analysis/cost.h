/* cost.h - what IR is likely to cost once it is scheduled, in bytes and in gas. */
#ifndef EVMSPILL_ANALYSIS_COST_H
#define EVMSPILL_ANALYSIS_COST_H

#include "ir/ir.h"

enum {
    JUMP_GAS = 12,   /* PUSH, JUMP, JUMPDEST */
    BRANCH_GAS = 14, /* PUSH, JUMPI, and at times a JUMPDEST */
    JUMP_BYTES = 5
};

float operand_bytes(const struct program *program, value_id value);

/* Both include the operands. The gas of a call is that of going there and back. */
float instr_bytes(const struct function *fn, value_id value);
float instr_gas(const struct function *fn, value_id value);

/* The phis, the body and the terminator. */
float block_bytes(const struct function *fn, block_id block);

/* The bytes worth spending to save one gas in each transaction. */
float transaction_worth(const struct program *program);

/* The bytes worth spending to save one gas in something that runs `frequency` times for each entry
 * to the function. */
float gas_worth(const struct function *fn, float frequency);

/* The runs of an edge for each entry to the function. Needs estimate_frequency(). */
float edge_frequency(const struct function *fn, block_id from, block_id to);

#endif
