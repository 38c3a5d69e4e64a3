/* overrun.h - paths that write past the guard before they halt. */
#ifndef EVMSPILL_PLACE_OVERRUN_H
#define EVMSPILL_PLACE_OVERRUN_H

#include "code/code.h"

/* Whether a slot may be accessed after an INSTR_OVERRUNS instruction, which rules the guard out. */
bool overrun_meets_slot(const struct program *program, const struct code *code);

#endif
