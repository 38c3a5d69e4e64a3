/* frontier.h - iterated dominance frontiers, for one variable after another. */
#ifndef EVMSPILL_IR_FRONTIER_H
#define EVMSPILL_IR_FRONTIER_H

#include "ir/ir.h"

struct frontiers {
    const struct function *fn;
    const uint32_t *bounds; /* by block: only the variables below this matter there */
    uint32_t *first_edge;   /* by pre-order number, and one past the last */
    id_vec joins;           /* by edge */
    uint32_t *minima;       /* node n has children 2n and 2n + 1; edge e is node joins.count + e */
    uint32_t *found_for;    /* by block: the latest variable whose frontier holds it */
    id_vec taken;           /* the edges to put back */
};

/* Of a canonical function, in program.scratch. */
struct frontiers find_frontiers(struct function *fn, const uint32_t *bounds);

/* Appends to `blocks`, which define `variable`, the joins where those definitions meet others.
 * Variables must ascend from call to call. */
void iterate_frontier(struct frontiers *frontiers, uint32_t variable, id_vec *blocks);

#endif
