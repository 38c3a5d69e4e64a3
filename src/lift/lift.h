/* lift.h - from stack code to functions in SSA form. */
#ifndef EVMSPILL_LIFT_LIFT_H
#define EVMSPILL_LIFT_LIFT_H

#include "asm/assembly.h"
#include "ir/ir.h"
#include "unit/bytecode.h"

/* Fills a program that has only its arenas, unit and settings. Every function comes out canonical,
 * without dead or trivial phis. `subs` are the unit's, assembled, whose label values become
 * numbers. Raises FAULT_INPUT or FAULT_UNLIFTABLE. */
void lift(struct program *program, const struct bytecode *const *subs);

/* The number that stands for a label where a lifted unit, or its parent, uses it as data. */
uint32_t lifted_label_value(const struct assembly *input, uint32_t label);

/* Those of the labels that a parent pushes, by label. */
uint32_t *lifted_label_values(const struct assembly *input, struct arena *arena);

#endif
