/* pressure.h - the one policy on whether a pass may keep more words on the stack.
 *
 * Recursion must go as deep as in the input, and a spill in a unit that is not memory-safe costs it
 * its relocation. No pass can foresee either, so compile/retry.c forbids growth where an earlier
 * attempt came to grief. */
#ifndef EVMSPILL_ANALYSIS_PRESSURE_H
#define EVMSPILL_ANALYSIS_PRESSURE_H

#include "analysis/calls.h"

enum growth {
    GROW_LOCALLY = 1 << 0,      /* some live ranges get longer, but none across recursion */
    GROW_ACROSS_CALLS = 1 << 1, /* whatever calls they then cross */
    GROW_MANY = 1 << 2,         /* many more values are live at once */
    GROW_IN_CALLER = 1 << 3,    /* its values mingle with those of a caller */
    GROW_ANYWHERE = GROW_LOCALLY | GROW_ACROSS_CALLS,
};

static inline bool may_extend_live_ranges(const struct function *fn, unsigned growth)
{
    const unsigned by_recursion = summary_of(fn)->reaches_recursion ? GROW_ACROSS_CALLS : 0;

    return (growth & (fn->forbidden_growth | by_recursion)) == 0;
}

/* By block, in program.scratch: whether a value may live longer from there on, whatever calls it
 * crosses. So it may in the parts of a function from which no path leads to recursion, unless the
 * function runs under recursion too. */
const bool *find_blocks_clear_of_recursion(const struct function *fn);

#endif
