/* loop_forest.h - the loops of a function, as the passes that change them see them. */
#ifndef EVMSPILL_OPT_FLOW_LOOP_FOREST_H
#define EVMSPILL_OPT_FLOW_LOOP_FOREST_H

#include "ir/ir.h"

struct loop {
    block_id header;
    block_id preheader; /* the one block from which it is entered, and which goes nowhere else */
    block_id latch;     /* the source of its back edge, or NO_ID if it has several */
    id_vec blocks;      /* those in no inner loop, in reverse post-order */
    uint32_t outer;     /* the index of the enclosing loop, or NO_ID */
    uint32_t height;    /* the levels of loops within it */
};

typedef VEC(struct loop) loop_vec;

/* Gives each loop its preheader, and runs `rewrite` on the loops, if there are any; an outer one is
 * listed first. `rewrite` may use program.scratch, and says whether it changed the function.
 * `simplify-cfg` takes away the preheaders that stay empty. Needs estimate_frequency(). */
bool rewrite_loops(struct function *fn,
                   bool (*rewrite)(struct function *fn, const loop_vec *loops));

#endif
