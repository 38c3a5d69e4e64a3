/* optimise.h - the passes over SSA, in order. */
#ifndef EVMSPILL_OPT_OPTIMISE_H
#define EVMSPILL_OPT_OPTIMISE_H

#include "ir/ir.h"

/* Runs the pipeline of -O2 and -Os, guided by program.bytes_per_gas. The IR after each run of the
 * pass that settings.dump names is appended to `dump`, which grows in program.arena. */
void optimise(struct program *program, byte_vec *dump);

/* The name of each distinct pass in turn, then NULL. */
const char *optimiser_pass_name(uint32_t index);

#endif
