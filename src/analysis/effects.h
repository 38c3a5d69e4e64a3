/* effects.h - what an instruction may do, by the summaries of analysis/calls.h. */
#ifndef EVMSPILL_ANALYSIS_EFFECTS_H
#define EVMSPILL_ANALYSIS_EFFECTS_H

#include "analysis/calls.h"

/* What an instruction reads and writes (enum state), a callee's effects included. In a program that
 * reads MSIZE, reading memory writes it too. */
unsigned instr_reads(const struct function *fn, const struct instr *instr);
unsigned instr_writes(const struct function *fn, const struct instr *instr);

/* Whether an instruction of a block's body can go when nothing uses its results. */
bool is_removable(const struct function *fn, const struct instr *instr);

/* Whether an instruction may run anywhere in its function that its operands allow, or be replaced
 * by an equal one. */
bool is_movable(const struct function *fn, const struct instr *instr);

/* Whether an instruction may halt without failing. */
static inline bool may_succeed(const struct function *fn, const struct instr *instr)
{
    if (instr->op == IR_CALL)
        return summary_of(ir_callee(fn, instr))->may_succeed;
    return instr->op == ITEM_VERBATIM ||
           (op_has(instr->op, TRAIT_HALTS) && instr->op != OP_REVERT && instr->op != OP_INVALID);
}

/* Whether an instruction may be a reading of the gas that is not just passed on to a call. */
static inline bool may_read_gas(const struct function *fn, const struct instr *instr)
{
    return instr->op == OP_GAS || instr->op == ITEM_VERBATIM ||
           (instr->op == IR_CALL && summary_of(ir_callee(fn, instr))->reads_gas);
}

/* Whether an instruction may run recursive code, across which no value's life may be lengthened. */
static inline bool may_recurse(const struct function *fn, const struct instr *instr)
{
    return instr->op == IR_CALL && summary_of(ir_callee(fn, instr))->reaches_recursion;
}

#endif
