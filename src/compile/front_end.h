/* front_end.h - from a unit in any language to its first IR. */
#ifndef EVMSPILL_COMPILE_FRONT_END_H
#define EVMSPILL_COMPILE_FRONT_END_H

#include "code/compiled.h"

/* Fills a program that has only its arenas, unit and settings with compact functions. What lasts
 * goes into `results`. Raises FAULT_INPUT or FAULT_UNLIFTABLE. */
void build_program(struct program *program, struct compiled *unit,
                   const struct bytecode *const *subs, struct arena *results);

#endif
