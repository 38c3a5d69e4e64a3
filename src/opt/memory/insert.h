/* insert.h - new instructions just before one of a block's body, or its terminator, with its
 * location. */
#ifndef EVMSPILL_OPT_MEMORY_INSERT_H
#define EVMSPILL_OPT_MEMORY_INSERT_H

#include "ir/ir.h"

/* Start one as `(struct inserter){.fn = fn}`. It grows in program.scratch. */
struct inserter {
    struct function *fn;
    id_vec values;
    id_vec befores; /* of the value at the same index */
};

value_id insert_before(struct inserter *inserter, value_id before, enum op op, uint32_t arg_count,
                       const value_id *args);

/* Gives base + offset, with no instruction where that is `base` or a constant. */
value_id insert_offset(struct inserter *inserter, value_id before, value_id base, int64_t offset);

/* Lists the new instructions in their blocks, all at once, and makes the function canonical. */
void finish_inserter(const struct inserter *inserter);

#endif
