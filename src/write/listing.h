/* listing.h - writes compiled code in the text syntax, so that it reads back to the same bytes. */
#ifndef EVMSPILL_WRITE_LISTING_H
#define EVMSPILL_WRITE_LISTING_H

#include "code/compiled.h"

/* Appends the unit's output, with the sub-assemblies and data that it refers to. */
void print_unit(const struct compiled *unit, struct arena *arena, byte_vec *out);

#endif
