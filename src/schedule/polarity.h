/* polarity.h - which way a branch is taken. */
#ifndef EVMSPILL_SCHEDULE_POLARITY_H
#define EVMSPILL_SCHEDULE_POLARITY_H

#include "ir/ir.h"

/* The operation that is zero exactly where this one is not, on the same operands; or OP_COUNT. */
enum op opposite_test(enum op op);

void exchange_successors(struct function *fn, block_id block);

/* Strips ISZERO from conditions, and turns each branch so that it is taken toward the successor
 * that is least likely to follow it, where that is free. `use_counts` is by value. */
void orient_branches(struct function *fn, const uint32_t *use_counts);

#endif
