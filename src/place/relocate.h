/* relocate.h - moves all of a program's memory up by K, out of the spill region's way. */
#ifndef EVMSPILL_PLACE_RELOCATE_H
#define EVMSPILL_PLACE_RELOCATE_H

#include "code/code.h"

/* Whether a slot may be accessed after an INSTR_OVERRUNS instruction, which rules the guard out. */
bool overrun_meets_slot(const struct program *program, const struct code *code);

#endif
