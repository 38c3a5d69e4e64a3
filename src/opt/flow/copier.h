/* copier.h - copies of blocks, into another function or into their own. */
#ifndef EVMSPILL_OPT_FLOW_COPIER_H
#define EVMSPILL_OPT_FLOW_COPIER_H

#include "ir/ir.h"

struct copier {
    struct function *to;
    const struct function *from;
    value_id *values; /* by value of `from`: its copy, or NO_ID */
    block_id *blocks; /* by block of `from`: likewise */
    uint32_t value_count;
    uint32_t block_count;
    uint32_t height; /* added to that of each call copied */
    uint32_t site;   /* the location of the call that is inlined, or NO_ID */
};

/* Its arrays are in program.scratch. It can copy only what `from` has now. */
struct copier start_copier(struct function *to, const struct function *from);

/* A value without a copy stands for itself. */
value_id copied_value(const struct copier *copier, value_id value);

/* Appends a copy of a block's body to `into`. */
void copy_body(struct copier *copier, block_id block, block_id into);

/* Copies `count` blocks, given in reverse post-order and entered only at the first. That one is
 * appended to `into`, which has no successor, and its phis must have their copies already. An edge
 * to the first block, or to one not given, leads from the copy to that same block. */
void copy_blocks(struct copier *copier, const block_id *blocks, uint32_t count, block_id into);

/* Definitions that have been copied within a function, and whose uses are not yet put right. */
struct duplicator {
    struct copier copier;
    id_vec originals;
    id_vec copies; /* of the original at the same index */
    id_vec last;   /* the blocks that were copied last */
};

struct duplicator start_duplicator(struct function *fn);

/* Gives the edge from `pred` to blocks[0] a copy of the blocks, as copy_blocks() makes it. Until
 * the next call, copier.blocks holds the copies. No copy may be among the blocks of a later call.
 */
void duplicate_blocks(struct duplicator *duplicator, block_id pred, const block_id *blocks,
                      uint32_t count);

/* Makes the function canonical again: each use takes the original or the copy that reaches it,
 * through new phis where several do. Returns whether anything was duplicated. */
bool finish_duplicator(struct duplicator *duplicator);

#endif
