/* repair.h - SSA form again, after definitions have been copied. */
#ifndef EVMSPILL_OPT_FLOW_REPAIR_H
#define EVMSPILL_OPT_FLOW_REPAIR_H

#include "ir/ir.h"

/* Treats each original as a variable that it and its copies assign, and gives each of its uses the
 * assignment that reaches there. copies[i] is a copy of originals[i], in another block; either may
 * be deleted. The function is tidy but for those uses. */
void repair_uses(struct function *fn, const id_vec *originals, const id_vec *copies);

#endif
