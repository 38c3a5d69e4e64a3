/* unit.h - compiles one unit: lift, optimise, schedule, place, check, assemble. */
#ifndef EVMSPILL_COMPILE_UNIT_H
#define EVMSPILL_COMPILE_UNIT_H

#include "assemble/assemble.h"
#include "compile/settings.h"
#include "expand/expand.h"
#include "schedule/code.h"

struct unit_report;

struct unit {
    const struct assembly *input;
    const struct unit *const *subs; /* by index in input.subs */
    struct settings settings;

    struct assembly output; /* legal items; its `subs` are stale, use the units' above */
    struct bytecode bytecode;
    uint32_t *label_values; /* by input label: what a parent's push of it yields */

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
void compile_unit(struct unit *unit, struct arena *arena);

/* The name of each thing that settings.disabled or settings.dump may name in turn, then NULL. */
const char *compile_switch_name(uint32_t index);
const char *compile_dump_name(uint32_t index);

#endif
