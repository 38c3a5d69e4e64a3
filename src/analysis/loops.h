/* loops.h - the natural loops of a tidy function. An irreducible cycle is not a loop. */
#ifndef EVMSPILL_ANALYSIS_LOOPS_H
#define EVMSPILL_ANALYSIS_LOOPS_H

#include "ir/ir.h"

/* Sets `loop`, `outer_loop` and `loop_depth`, and the dominators, unless they are up to date. */
void find_loops(struct function *fn);

/* Whether the loop with this head holds `block`, directly or in an inner loop. */
bool loop_holds(const struct function *fn, block_id head, block_id block);

#endif
