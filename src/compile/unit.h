/* unit.h - compiles one unit: front end, optimiser, back end, checker and assembler. */
#ifndef EVMSPILL_COMPILE_UNIT_H
#define EVMSPILL_COMPILE_UNIT_H

#include "code/compiled.h"

/* Fills in a unit that has its input, subs and settings. All results go into `arena`, on whose trap
 * a failure is raised. Different units may be compiled at once, each with its own arena and trap.
 */
void compile_unit(struct compiled *unit, struct arena *arena);

/* Makes the attempt that was kept again, and proves the steps of some lanes. The result lives in
 * `arena`. */
struct proof replay_unit(const struct compiled *unit, unsigned lanes, struct arena *arena);

#endif
