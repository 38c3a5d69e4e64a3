#include "analysis/loop_test.h"

#include "analysis/loops.h"

bool is_loop_invariant(const struct function *fn, block_id header, value_id value)
{
    return ir_is_constant(value) || !loop_holds(fn, header, ir_instr(fn, value)->block);
}

bool read_loop_test(const struct function *fn, block_id header, struct loop_test *test)
{
    const struct block *block = ir_block(fn, header);

    if (loop_of(fn, header) != header || ir_op(fn, block->terminator) != IR_BRANCH)
        return false;
    const value_id condition = ir_arg(fn, block->terminator, 0);
    if (ir_op(fn, condition) != OP_LT || loop_holds(fn, header, block->succs.at[1]))
        return false;
    *test = (struct loop_test){ir_arg(fn, condition, 0), ir_arg(fn, condition, 1)};
    return is_loop_invariant(fn, header, test->limit);
}

word loop_step(const struct function *fn, value_id phi)
{
    const block_id header = ir_instr(fn, phi)->block;
    const id_vec *preds = &ir_block(fn, header)->preds;
    value_id step = NO_ID;

    for (uint32_t i = 0; i < preds->count; i++) {
        const value_id next = ir_arg(fn, phi, i);

        if (!loop_holds(fn, header, preds->at[i]))
            continue;
        if (ir_op(fn, next) != OP_ADD || ir_arg(fn, next, 0) != phi ||
            ir_number_of(fn->program, ir_arg(fn, next, 1)) == NULL ||
            (step != NO_ID && step != ir_arg(fn, next, 1)))
            return word_of(0);
        step = ir_arg(fn, next, 1);
    }
    return step != NO_ID ? *ir_number_of(fn->program, step) : word_of(0);
}
