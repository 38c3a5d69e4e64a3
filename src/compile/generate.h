/* generate.h - the back end: schedule, place and emit. */
#ifndef EVMSPILL_COMPILE_GENERATE_H
#define EVMSPILL_COMPILE_GENERATE_H

#include "schedule/code.h"

/* Fills in a `code` that has only its `safety`. Relocates the program if it is unsafe and spills.
 * With `may_refuse` it returns false, and no code, if an optimised function would hold more words
 * across a recursive call than the input does. */
bool generate_code(struct program *program, struct code *code, bool may_refuse);

#endif
