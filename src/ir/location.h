/* location.h - the locations of code that is inlined or shared.
 *
 * A debugger names the function whose range holds an instruction. Code that stands for several
 * places must therefore claim none of them, and takes the location of the unit as a whole. */
#ifndef EVMSPILL_IR_LOCATION_H
#define EVMSPILL_IR_LOCATION_H

#include "ir/ir.h"

enum {
    UNIT_LOCATION = 0
};

/* Whether a range is some part of the user's source. The producer's helpers have the range of the
 * whole contract, or one in a source of its own. */
bool lies_in_source(const struct program *program, struct source_range range);

static inline bool is_users_location(const struct program *program, uint32_t location)
{
    return lies_in_source(program, ir_location(program, location).range);
}

/* For code at `kept` that now also stands for code at `other`. */
uint32_t merged_location(const struct program *program, uint32_t kept, uint32_t other);

/* For code at `own` that is inlined at `site`: a helper's code counts to the line that calls it. */
uint32_t inlined_location(const struct program *program, uint32_t own, uint32_t site);

#endif
