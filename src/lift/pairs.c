/* The second item of a pair takes the first one's result off the stack at once, so nothing else
 * uses that result, and nothing runs between the two. */
#include "lift/pairs.h"

static bool join_pair(struct function *fn, value_id value)
{
    const struct instr *second = ir_instr(fn, value);

    if (second->arg_count == 0)
        return false;
    const value_id operand = second->args[0];
    const enum op pair = op_paired(ir_op(fn, operand), second->op);
    if (pair == OP_COUNT || ir_instr(fn, operand)->location + 1 != second->location)
        return false;
    const struct instr *first = ir_instr(fn, operand);
    ir_rewrite(fn, value, pair, op_table[pair].inputs,
               first->arg_count > 0 ? first->args : second->args + 1);
    ir_instr(fn, value)->location = first->location;
    ir_delete(fn, operand);
    return true;
}

void join_pairs(struct program *program)
{
    VEC_EACH (fn, &program->functions) {
        bool changed = false;

        VEC_EACH (id, &(*fn)->order)
            VEC_EACH (each, &ir_block(*fn, *id)->body)
                changed |= join_pair(*fn, *each);
        if (changed)
            ir_canonicalise(*fn);
    }
}
