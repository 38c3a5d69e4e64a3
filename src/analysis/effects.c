#include "analysis/effects.h"

#include "analysis/calls.h"

unsigned instr_reads(const struct function *fn, const struct instr *instr)
{
    return instr->op == IR_CALL ? summary_of(ir_callee(fn, instr))->reads | STATE_GAS
                                : op_table[instr->op].reads;
}

unsigned instr_writes(const struct function *fn, const struct instr *instr)
{
    const unsigned writes = instr->op == IR_CALL ? summary_of(ir_callee(fn, instr))->writes
                                                 : op_table[instr->op].writes;

    return fn->program->source.reads_msize ? writes | (instr_reads(fn, instr) & STATE_MEMORY)
                                           : writes;
}

bool is_removable(const struct function *fn, const struct instr *instr)
{
    if (instr->op == IR_CALL)
        return summary_of(ir_callee(fn, instr))->removable;
    return instr->op == OP_GAS || (!op_has(instr->op, TRAIT_KEPT) && instr_writes(fn, instr) == 0);
}

bool is_movable(const struct function *fn, const struct instr *instr)
{
    return op_is_pure(instr->op) && (op_table[instr->op].reads & summary_of(fn)->writes) == 0;
}
