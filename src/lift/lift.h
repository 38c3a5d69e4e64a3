/* lift.h - from stack code to functions in SSA form. */
#ifndef EVMSPILL_LIFT_LIFT_H
#define EVMSPILL_LIFT_LIFT_H

#include "ir/ir.h"

struct unit;

/* Fills a program that has only its arenas, input and settings, and sets `reads_msize`. Every
 * function comes out tidy, without dead or trivial phis. `subs` are the compiled sub-assemblies,
 * whose sizes and label values become numbers. Raises FAULT_INPUT or FAULT_UNLIFTABLE. */
void lift(struct program *program, const struct unit *const *subs);

/* The number that stands for a label where a lifted unit, or its parent, uses it as data. */
uint32_t lifted_label_value(const struct assembly *input, uint32_t label);

#endif
