/* regions.h - the parts of a function within which a value's life may grow.
 *
 * No pass may raise the words held across a recursive call. If one point dominates another and both
 * have the same region, no path from the first to the second has such a call. */
#ifndef EVMSPILL_OPT_SCALAR_REGIONS_H
#define EVMSPILL_OPT_SCALAR_REGIONS_H

#include "analysis/effects.h"
#include "analysis/pressure.h"
#include "ir/edit.h"

/* The region at the start of each block, in program.scratch. */
const uint32_t *find_regions(const struct function *fn);

/* The region after an instruction of a block's body. Each has its own where nothing may grow. */
static inline uint32_t region_after(const struct function *fn, value_id value, uint32_t before)
{
    const struct instr *instr = ir_instr(fn, value);

    if (!may_extend_live_ranges(fn, GROW_LOCALLY) || may_recurse(fn, instr))
        return value + 1;
    return before;
}

#endif
