/* Recognises the branches of the dispatch by their form alone, so no pass has a mark to keep. */
#include "analysis/dispatch.h"

struct test read_test(const struct function *fn, block_id id)
{
    const value_id terminator = ir_block(fn, id)->terminator;

    if (ir_op(fn, terminator) != IR_BRANCH || ir_is_constant(ir_arg(fn, terminator, 0)))
        return (struct test){.op = OP_COUNT};
    const value_id condition = ir_arg(fn, terminator, 0);
    const enum op op = ir_op(fn, condition);
    if (op == OP_EQ || op == OP_LT || op == OP_GT) {
        const value_id left = ir_arg(fn, condition, op == OP_GT);
        const value_id right = ir_arg(fn, condition, op != OP_GT);
        const word *least = ir_number_of(fn->program, left);
        const word *most = ir_number_of(fn->program, right);

        if (most != NULL)
            return (struct test){op == OP_EQ ? OP_EQ : OP_LT, left, *most, 0};
        if (least != NULL && op == OP_EQ)
            return (struct test){OP_EQ, right, *least, 0};
        if (least != NULL && !word_is(word_not(*least), 0))
            return (struct test){OP_LT, right, word_add(*least, word_of(1)), 1};
    }
    return (struct test){OP_EQ, condition, word_of(0), 1};
}

static bool is_first_bytes(const struct function *fn, value_id value)
{
    if (ir_op(fn, value) != OP_SHR || !ir_is_number(fn, ir_arg(fn, value, 0), SELECTOR_SHIFT))
        return false;
    const value_id first_word = ir_arg(fn, value, 1);

    return ir_op(fn, first_word) == OP_CALLDATALOAD &&
           ir_is_number(fn, ir_arg(fn, first_word, 0), 0);
}

static bool is_table_entry(const struct function *fn, block_id id)
{
    const id_vec *preds = &ir_block(fn, id)->preds;

    return preds->count == 1 && ir_terminator(fn, preds->at[0])->op == IR_TABLE;
}

value_id selector_behind(const struct function *fn, value_id value)
{
    if (ir_op(fn, value) != IR_PHI || ir_instr(fn, value)->arg_count != 2)
        return value;
    const struct instr *phi = ir_instr(fn, value);

    for (uint32_t i = 0; i < 2; i++)
        if (is_table_entry(fn, ir_block(fn, phi->block)->preds.at[i]) &&
            is_first_bytes(fn, phi->args[i]) && ir_is_number(fn, phi->args[1 - i], 0))
            return phi->args[i];
    return value;
}

bool is_selector(const struct function *fn, value_id value)
{
    return is_first_bytes(fn, selector_behind(fn, value));
}

bool compares_selector(const struct function *fn, block_id id)
{
    const struct test test = read_test(fn, id);

    return test.op != OP_COUNT && is_selector(fn, test.subject);
}

bool matches_selector(const struct function *fn, block_id id)
{
    return compares_selector(fn, id) && read_test(fn, id).op == OP_EQ;
}

bool is_read_by_tools(const struct function *fn, block_id id)
{
    const struct test test = read_test(fn, id);

    return test.op != OP_COUNT &&
           (is_selector(fn, test.subject) || ir_op(fn, test.subject) == OP_CALLVALUE);
}
