/* pairs.h - keeps together the opcodes that bundlers want side by side; see evm/opcode.h. */
#ifndef EVMSPILL_LIFT_PAIRS_H
#define EVMSPILL_LIFT_PAIRS_H

#include "ir/ir.h"

/* Makes one operation of each pair that the input has in consecutive items. The program is as
 * lifted: each instruction still stands for the item that its `location` names. */
void join_pairs(struct program *program);

#endif
