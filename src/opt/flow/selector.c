/* Every call starts by testing its value and the size of its data. Behind the switch on the
 * selector, the one test shares a branch with others, and the other is seldom needed. */
#include "analysis/cost.h"
#include "ir/edit.h"
#include "opt/flow/switch.h"

enum {
    SELECTOR_BYTES = 4,
    SHARED_BRANCH_GAS = 10, /* saved by testing the value together with something else */
    SHARED_BRANCH_BYTES = 3
};

bool is_selector(const struct function *fn, value_id value)
{
    if (ir_op(fn, value) != OP_SHR)
        return false;
    const value_id *operands = ir_instr(fn, value)->args;

    return ir_is_number(fn, operands[0], WORD_BITS - 8 * SELECTOR_BYTES) &&
           ir_op(fn, operands[1]) == OP_CALLDATALOAD &&
           ir_is_number(fn, ir_instr(fn, operands[1])->args[0], 0);
}

/* The block before one that has no effect and no other way in, or NO_ID. */
static block_id block_above(const struct function *fn, block_id id)
{
    const struct block *block = ir_block(fn, id);

    VEC_EACH (each, &block->body)
        if (!op_is_pure(ir_op(fn, *each)))
            return NO_ID;
    return block->preds.count == 1 ? block->preds.at[0] : NO_ID;
}

/* The otherwise arm counts as the last. */
static struct arm *arm_at(struct multiway *multiway, uint32_t index)
{
    return index < multiway->arms.count ? &multiway->arms.at[index] : &multiway->otherwise;
}

/* Call data that is too short reads as a selector that ends in a zero byte, so the other arms need
 * no test of the size. */
static bool needs_size_test(const struct multiway *multiway, const struct arm *arm)
{
    return arm == &multiway->otherwise || (arm->number.limb[0] & UINT8_MAX) == 0;
}

/* Moves the branch of `above`, whose first successor leaves the way to the switch. */
static void defer_test(struct multiway *multiway, block_id above, bool tests_size)
{
    struct function *fn = multiway->fn;
    const uint32_t location = ir_terminator(fn, above)->location;
    const struct instr condition = *ir_instr(fn, ir_terminator(fn, above)->args[0]);
    const block_id away = ir_split_edge(fn, above, 0);

    ir_keep_edge(fn, above, 1);
    for (uint32_t i = 0; i <= multiway->arms.count; i++) {
        struct arm *arm = arm_at(multiway, i);

        if (tests_size && !needs_size_test(multiway, arm))
            continue;
        const block_id block = ir_new_block(fn, location);
        const value_id copy =
            ir_append(fn, block, condition.op, condition.arg_count, condition.args, location);
        end_with_branch(fn, block, copy, away, arm->to, location);
        arm->to = block;
    }
}

static bool tests_size(const struct function *fn, block_id id)
{
    const struct test test = read_test(fn, id);

    return test.op == OP_LT && test.holds == 0 && ir_op(fn, test.subject) == OP_CALLDATASIZE &&
           word_is(test.number, SELECTOR_BYTES);
}

static bool tests_value(const struct function *fn, block_id id)
{
    const struct instr *terminator = ir_terminator(fn, id);

    return terminator->op == IR_BRANCH && ir_op(fn, terminator->args[0]) == OP_CALLVALUE;
}

void defer_prologue(struct multiway *multiway)
{
    struct function *fn = multiway->fn;
    block_id top = multiway->root;
    block_id above = block_above(fn, top);

    if (above != NO_ID && tests_size(fn, above) && ir_block(fn, above)->succs.at[1] == top) {
        defer_test(multiway, above, true);
        top = above;
        above = block_above(fn, top);
    }
    if (above != NO_ID && tests_value(fn, above) && ir_block(fn, above)->succs.at[1] == top &&
        SHARED_BRANCH_BYTES <= SHARED_BRANCH_GAS * gas_worth(fn, 1))
        defer_test(multiway, above, false);
}
