/* loops.h - the natural loops of a canonical function. An irreducible cycle is not a loop. */
#ifndef EVMSPILL_ANALYSIS_LOOPS_H
#define EVMSPILL_ANALYSIS_LOOPS_H

#include "ir/ir.h"

struct loop_membership {
    block_id loop; /* the header of the innermost loop that holds it (a header: itself), or NO_ID */
    block_id outer; /* of a header: that of the enclosing loop, or NO_ID */
    uint32_t depth;
};

/* Finds the dominators too. Does nothing if the loops are up to date. */
void find_loops(struct function *fn);

/* A block that is newer than the analysis lies in no loop. */
static inline block_id loop_of(const struct function *fn, block_id block)
{
    return block < fn->analyses.loops.count ? fn->analyses.loops.at[block].loop : NO_ID;
}

static inline block_id outer_loop_of(const struct function *fn, block_id header)
{
    return header < fn->analyses.loops.count ? fn->analyses.loops.at[header].outer : NO_ID;
}

static inline uint32_t loop_depth(const struct function *fn, block_id block)
{
    return block < fn->analyses.loops.count ? fn->analyses.loops.at[block].depth : 0;
}

/* The innermost loop that holds a block and is not its own, or NO_ID. */
static inline block_id loop_around(const struct function *fn, block_id block)
{
    return loop_of(fn, block) == block ? outer_loop_of(fn, block) : loop_of(fn, block);
}

/* Whether the loop with this header holds `block`, directly or in an inner loop. */
bool loop_holds(const struct function *fn, block_id header, block_id block);

#endif
