/* calls.h - the call graph of a program of tidy functions. */
#ifndef EVMSPILL_ANALYSIS_CALLS_H
#define EVMSPILL_ANALYSIS_CALLS_H

#include "ir/ir.h"

/* Sets program.bottom_up, in which a component's functions are adjacent, and the fields of each
 * reachable function that ir/ir.h lists under this header. */
void analyse_calls(struct program *program);

#endif
