#include "schedule/polarity.h"

#include "schedule/constant.h"
#include "schedule/plan.h"

enum op opposite_test(enum op op)
{
    if (op == OP_EQ)
        return OP_XOR;
    return op == OP_XOR || op == OP_SUB ? OP_EQ : OP_COUNT;
}

void exchange_successors(struct function *fn, block_id block)
{
    block_id *succs = ir_block(fn, block)->succs.at;
    const block_id taken = succs[0];

    succs[0] = succs[1];
    succs[1] = taken;
}

/* "Not x < c" is "x > c - 1", unless c is the least number or c - 1 takes longer to push. */
static bool invert_comparison(struct function *fn, value_id test)
{
    const struct instr *instr = ir_instr(fn, test);
    const enum op op = instr->op;

    if (op != OP_LT && op != OP_GT && op != OP_SLT && op != OP_SGT)
        return false;
    const uint32_t side = ir_is_constant(instr->args[1]);
    const word *bound = ir_number_of(fn->program, instr->args[side]);
    if (bound == NULL)
        return false;
    const bool downward = (op == OP_LT || op == OP_SLT) == (side == 1);
    const word moved = downward ? word_sub(*bound, word_of(1)) : word_add(*bound, word_of(1));
    const word least =
        op == OP_LT || op == OP_GT ? word_of(0) : word_shl(word_of(1), WORD_BITS - 1);
    const float weight = gas_weight(fn, instr->block);
    if (word_equal(downward ? *bound : moved, least) ||
        constant_recipe(fn->program, moved, weight).cost >=
            constant_recipe(fn->program, *bound, weight).cost + 3 * weight + 1)
        return false;
    ir_instr(fn, test)->args[side] = ir_number(fn->program, moved);
    ir_instr(fn, test)->op = op_commuted(op);
    return true;
}

/* The successors that a branch would rather jump to come first: back edges, failures, joins. */
static int distance_of(const struct function *fn, const struct block *from, block_id to)
{
    const struct block *succ = ir_block(fn, to);

    return 8 * (succ->position <= from->position) + 4 * succ->cold +
           2 * (succ->loop_depth < from->loop_depth) + (succ->preds.count > 1);
}

static void orient(struct function *fn, block_id id, const uint32_t *use_counts)
{
    const struct block *block = ir_block(fn, id);
    value_id *condition = &ir_exit(fn, id)->args[0];
    bool alone = !ir_is_constant(*condition) && use_counts[*condition] == 1;

    while (alone && ir_op(fn, *condition) == OP_ISZERO) {
        const value_id negation = *condition;

        *condition = ir_instr(fn, negation)->args[0];
        alone = !ir_is_constant(*condition) && use_counts[*condition] == 1;
        ir_delete(fn, negation);
        exchange_successors(fn, id);
    }
    if (!alone ||
        distance_of(fn, block, block->succs.at[0]) >= distance_of(fn, block, block->succs.at[1]))
        return;
    const enum op opposite = opposite_test(ir_op(fn, *condition));
    if (opposite != OP_COUNT)
        ir_instr(fn, *condition)->op = opposite;
    if (opposite != OP_COUNT || invert_comparison(fn, *condition))
        exchange_successors(fn, id);
}

void orient_branches(struct function *fn, const uint32_t *use_counts)
{
    VEC_EACH (id, &fn->order)
        if (ir_exit(fn, *id)->op == IR_BRANCH)
            orient(fn, *id, use_counts);
}
