/* statements.h - the user's code that defines, loads or calls for a value.
 *
 * An item has the range of the operation that it is emitted beside, and an instruction of an
 * inlined helper, such as a checked addition, has one in a source that nobody has. Neither tells a
 * reader which line is meant. Every location here is the user's, or NO_ID. */
#ifndef EVMSPILL_MAP_STATEMENTS_H
#define EVMSPILL_MAP_STATEMENTS_H

#include "code/code.h"

struct statements {
    const struct function *fn;
    uint32_t *of_value; /* its own location, or that of the code that it serves */
    struct table uses;  /* from a helper's use of a value in a block to the instruction */
};

struct statements find_statements(const struct function *fn, struct arena *arena);

/* The definition that a store writes: for a phi, that of the incoming value. */
struct source_range range_of_store(const struct statements *statements,
                                   const struct slot_access *access);

/* The operation that consumes the word which an item loads. A shuffle or a copy has none. */
struct source_range range_of_load(const struct statements *statements, const struct code *code,
                                  uint32_t item);

#endif
