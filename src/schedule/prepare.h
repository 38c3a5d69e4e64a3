/* prepare.h - rewrites that only serve the stack code, and so come after the optimiser. */
#ifndef EVMSPILL_SCHEDULE_PREPARE_H
#define EVMSPILL_SCHEDULE_PREPARE_H

#include "ir/ir.h"

/* Runs once for a program. Needs analyse_calls() and estimate_calls(). */
void prepare_program(struct program *program);

/* Leaves every function compact, with all of its analyses up to date. */
void refresh_program(struct program *program);

#endif
