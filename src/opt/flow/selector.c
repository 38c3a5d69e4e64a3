/* Every call starts by testing the size of its data. Call data that is too short reads as a
 * selector that ends in a zero byte, so behind the switch the other arms need no such test. */
#include "analysis/dispatch.h"
#include "ir/edit.h"
#include "opt/flow/switch.h"

/* The block before one that has no effect and no other way in, or NO_ID. */
static block_id block_above(const struct function *fn, block_id id)
{
    const struct block *block = ir_block(fn, id);

    VEC_EACH (each, &block->body)
        if (!op_is_pure(ir_op(fn, *each)))
            return NO_ID;
    return block->preds.count == 1 ? block->preds.at[0] : NO_ID;
}

static bool tests_size(const struct function *fn, block_id id)
{
    const struct test test = read_test(fn, id);

    return test.op == OP_LT && test.holds == 0 && ir_op(fn, test.subject) == OP_CALLDATASIZE &&
           word_is(test.number, SELECTOR_BYTES);
}

/* Starts an arm with a copy of `condition`, which leads to `away` where it holds. */
static void guard_arm(struct function *fn, struct arm *arm, const struct instr *condition,
                      block_id away, uint32_t location)
{
    const block_id block = ir_new_block(fn, location);
    const value_id copy =
        ir_append(fn, block, condition->op, condition->arg_count, condition->args, location);

    end_with_branch(fn, block, copy, away, arm->to, location);
    arm->to = block;
}

void defer_size_test(struct multiway *multiway)
{
    struct function *fn = multiway->fn;
    const block_id above = block_above(fn, multiway->root);

    if (above == NO_ID || !tests_size(fn, above) ||
        ir_block(fn, above)->succs.at[1] != multiway->root)
        return;
    const uint32_t location = ir_terminator(fn, above)->location;
    const struct instr condition = *ir_instr(fn, ir_terminator(fn, above)->args[0]);
    const block_id away = ir_split_edge(fn, above, 0);

    ir_keep_edge(fn, above, 1);
    VEC_EACH (arm, &multiway->arms)
        if ((arm->number.limb[0] & UINT8_MAX) == 0)
            guard_arm(fn, arm, &condition, away, location);
    guard_arm(fn, &multiway->otherwise, &condition, away, location);
}
