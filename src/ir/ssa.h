/* ssa.h - from variables to SSA form: define, read, finish.
 *
 * Blocks and edges may be made before, between or after the other calls. Every path from the entry
 * to a read whose value is used must pass a definition. The time follows the definitions, the reads
 * and the phis, never the number of variables that are live. */
#ifndef EVMSPILL_IR_SSA_H
#define EVMSPILL_IR_SSA_H

#include "ir/ir.h"

struct ssa;

/* The builder lives in program.scratch. Variables are numbered from 0. */
struct ssa *ssa_begin(struct function *fn, uint32_t variable_count);

/* Make all of a block's definitions and reads together, in the order that they run. */
void ssa_define(struct ssa *ssa, block_id block, uint32_t variable, value_id value);

/* The block's own latest definition, or else a placeholder: an unlisted IR_COPY without operands,
 * which serves as any value does until ssa_finish() replaces it. */
value_id ssa_read(struct ssa *ssa, block_id block, uint32_t variable);

/* A placeholder for the variable at the end of any block, whenever that is defined. */
value_id ssa_read_last(struct ssa *ssa, block_id block, uint32_t variable);

/* Promises that only the variables below `count` are live on entry to a block. It saves time where
 * they form a stack. */
void ssa_bound(struct ssa *ssa, block_id block, uint32_t count);

/* The variable's phis take the location and the debug values of `value`, not the location of their
 * block.
 */
void ssa_describe(struct ssa *ssa, uint32_t variable, value_id value);

/* Makes the phis that some instruction needs, a block's in the order of their variables, and leaves
 * the function canonical. */
void ssa_finish(struct ssa *ssa);

#endif
