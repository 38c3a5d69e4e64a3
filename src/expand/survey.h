/* survey.h - how deep each item of a unit reaches, and whether the unit can be expanded. */
#ifndef EVMSPILL_EXPAND_SURVEY_H
#define EVMSPILL_EXPAND_SURVEY_H

#include "asm/assembly.h"

struct survey {
    bool is_legal;        /* there is nothing to expand */
    uint32_t *depths;     /* by item: the n of a DUPn or SWAPn of any form, or 0 */
    uint32_t most_parked; /* by how much the deepest passes the reach */
};

/* Raises FAULT_INPUT at an item that rules out an expansion, if one is needed. */
struct survey survey_assembly(const struct assembly *input, uint32_t reach, struct arena *arena);

#endif
