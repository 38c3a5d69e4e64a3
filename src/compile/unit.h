/* unit.h - compiles one unit: lift, optimise, schedule, place, check, assemble. */
#ifndef EVMSPILL_COMPILE_UNIT_H
#define EVMSPILL_COMPILE_UNIT_H

#include "assemble/assemble.h"
#include "expand/expand.h"
#include "schedule/code.h"
#include "unit/settings.h"

struct unit_report;

struct compiled {
    const struct unit *input;
    const struct compiled *const *subs; /* by index in input.subs */
    struct settings settings;

    struct assembly output; /* legal items */
    struct bytecode bytecode;

    const char *unlifted;       /* why it was assembled as it stands, or NULL */
    struct expansion expansion; /* what that took */
    bool shrunk;                /* it passed the size limit, and was compiled again for size */
    enum placement placement;
    enum safety_reason safety;
    uint32_t spilled_values;
    uint32_t slot_count;

    byte_vec dump;                    /* what settings.dump asked for */
    const struct unit_report *report; /* for the spill map, if settings.report is set */
};

/* Fills in a unit that has its input, subs and settings. All results go into `arena`, on whose trap
 * a failure is raised. Different units may be compiled at once, each with its own arena and trap.
 */
void compile_unit(struct compiled *unit, struct arena *arena);

/* The name of each thing that settings.disabled or settings.dump may name in turn, then NULL. */
const char *compile_switch_name(uint32_t index);
const char *compile_dump_name(uint32_t index);

#endif
