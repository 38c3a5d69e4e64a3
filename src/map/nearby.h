/* nearby.h - the user's code nearest to an instruction of one of solc's inlined helpers, such as a
 * checked addition, whose own range lies in a source that nobody has. */
#ifndef EVMSPILL_MAP_NEARBY_H
#define EVMSPILL_MAP_NEARBY_H

#include "code/code.h"
#include "ir/location.h"

/* A map can show only a source that has a name. */
static inline bool is_shown_range(const struct program *program, struct source_range range)
{
    return unit_source(program->unit, (uint32_t)range.source) != NULL &&
           lies_in_source(program, range);
}

static inline bool is_shown_location(const struct program *program, uint32_t location)
{
    return is_shown_range(program, ir_location(program, location).range);
}

/* Each is the location of the last instruction of the user's on a path to it, or NO_ID. */
struct nearby {
    uint32_t *values; /* by value */
    uint32_t *spills; /* by spill: to the operation that needed the blocked value, if a helper's */
};

struct nearby find_nearby(const struct function *fn, const struct function_code *emitted,
                          struct arena *arena);

#endif
