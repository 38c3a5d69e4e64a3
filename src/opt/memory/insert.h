/* insert.h - new instructions just before one of a block's body, or its exit, with its origin. */
#ifndef EVMSPILL_OPT_MEMORY_INSERT_H
#define EVMSPILL_OPT_MEMORY_INSERT_H

#include "ir/ir.h"

value_id insert_before(struct function *fn, value_id before, enum op op, uint32_t arg_count,
                       const value_id *args);

/* Gives base + offset, with no instruction where that is `base` or a constant. */
value_id insert_offset(struct function *fn, value_id before, value_id base, int64_t offset);

#endif
