#include "ir/location.h"

bool lies_in_source(const struct program *program, struct source_range range)
{
    const char *name = unit_source(program->unit, (uint32_t)range.source);
    const bool is_generated =
        name != NULL ? !is_users_source(name) : program->unit->sources.count > 0;

    return range.source >= 0 && !is_generated &&
           !ranges_equal(range, ir_location(program, UNIT_LOCATION).range);
}

uint32_t merged_location(const struct program *program, uint32_t kept, uint32_t other)
{
    const bool misleads =
        is_users_location(program, kept) &&
        !ranges_equal(ir_location(program, kept).range, ir_location(program, other).range);

    return misleads ? UNIT_LOCATION : kept;
}

uint32_t inlined_location(const struct program *program, uint32_t own, uint32_t site)
{
    return is_users_location(program, site) && !is_users_location(program, own) ? site : own;
}
