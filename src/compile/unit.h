/* unit.h - compiles one unit: lift, optimise, schedule, place, check, assemble. */
#ifndef EVMSPILL_COMPILE_UNIT_H
#define EVMSPILL_COMPILE_UNIT_H

#include "code/compiled.h"

/* Fills in a unit that has its input, subs and settings. All results go into `arena`, on whose trap
 * a failure is raised. Different units may be compiled at once, each with its own arena and trap.
 */
void compile_unit(struct compiled *unit, struct arena *arena);

/* The name of each thing that settings.disabled or settings.dump may name in turn, then NULL. */
const char *compile_switch_name(uint32_t index);
const char *compile_dump_name(uint32_t index);

#endif
