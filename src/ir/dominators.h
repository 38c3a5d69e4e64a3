/* dominators.h - the dominator tree of a canonical function. */
#ifndef EVMSPILL_IR_DOMINATORS_H
#define EVMSPILL_IR_DOMINATORS_H

#include "ir/ir.h"

/* The tree is numbered in pre-order from 0, with a block's children in reverse post-order. */
struct dominance {
    block_id parent; /* NO_ID for the entry */
    uint32_t number;
    uint32_t end; /* the first number after its subtree */
};

/* Does nothing if the tree is up to date. */
void find_dominators(struct function *fn);

/* The same, and returns the blocks in that pre-order, in program.scratch. */
const block_id *blocks_by_dominance(struct function *fn);

/* A block that is newer than the tree has no parent, and dominates nothing. */
static inline struct dominance dominance_of(const struct function *fn, block_id block)
{
    return block < fn->analyses.dominators.count ? fn->analyses.dominators.at[block]
                                                 : (struct dominance){.parent = NO_ID};
}

static inline block_id immediate_dominator(const struct function *fn, block_id block)
{
    return dominance_of(fn, block).parent;
}

static inline uint32_t preorder_number(const struct function *fn, block_id block)
{
    return dominance_of(fn, block).number;
}

static inline uint32_t preorder_end(const struct function *fn, block_id block)
{
    return dominance_of(fn, block).end;
}

/* A block dominates itself. */
static inline bool dominates(const struct function *fn, block_id above, block_id below)
{
    const uint32_t number = preorder_number(fn, below);

    return preorder_number(fn, above) <= number && number < preorder_end(fn, above);
}

block_id common_dominator(const struct function *fn, block_id a, block_id b);

#endif
