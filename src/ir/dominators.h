/* dominators.h - the dominator tree of a tidy function. */
#ifndef EVMSPILL_IR_DOMINATORS_H
#define EVMSPILL_IR_DOMINATORS_H

#include "ir/ir.h"

/* Sets `idom` (NO_ID for the entry), and numbers the tree in pre-order: `dom_enter` is a block's
 * own number, from 0, and `dom_leave` the first number after its subtree. Children come in reverse
 * post-order. Does nothing if the fact is up to date. */
void find_dominators(struct function *fn);

/* The same, and returns the blocks in that pre-order, in program.scratch. */
const block_id *blocks_by_dominance(struct function *fn);

/* A block dominates itself. */
static inline bool dominates(const struct function *fn, block_id above, block_id below)
{
    const uint32_t number = ir_block(fn, below)->dom_enter;

    return ir_block(fn, above)->dom_enter <= number && number < ir_block(fn, above)->dom_leave;
}

block_id common_dominator(const struct function *fn, block_id a, block_id b);

#endif
