/* known.h - the range of every value of a canonical function. */
#ifndef EVMSPILL_OPT_SCALAR_KNOWN_H
#define EVMSPILL_OPT_SCALAR_KNOWN_H

#include "analysis/range/range.h"

/* Returns an array by value ID, in program.scratch; the function stays as it is. Each range draws
 * on loop counters and on the branches above the value's definition, so it holds at each use that
 * the value has now, but not if the definition is moved up. */
const struct range *find_ranges(struct function *fn);

static inline struct range range_of(const struct function *fn, const struct range *ranges,
                                    value_id value)
{
    return ir_is_constant(value) ? range_of_constant(fn->program, value) : ranges[value];
}

#endif
