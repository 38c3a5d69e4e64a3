/* print.h - writes compiled code in the text syntax, so that it reads back to the same bytes. */
#ifndef EVMSPILL_READ_TEXT_PRINT_H
#define EVMSPILL_READ_TEXT_PRINT_H

#include "compile/unit.h"

/* Appends the unit's output, with the sub-assemblies and data that it refers to. */
void print_unit(const struct compiled *unit, struct arena *arena, byte_vec *out);

#endif
