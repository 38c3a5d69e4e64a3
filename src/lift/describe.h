/* describe.h - locations, names and facts for a lifted program. An item's index is its location. */
#ifndef EVMSPILL_LIFT_DESCRIBE_H
#define EVMSPILL_LIFT_DESCRIBE_H

#include "asm/assembly.h"
#include "ir/ir.h"

/* Fills in program.source but for `reads_msize`, once the functions are built. */
void describe_source(struct program *program);

/* Records that the DUP or SWAP at `index` names `value`, if it stands for a variable. */
void add_debug_value_at(struct function *fn, value_id value, uint32_t index);

#endif
