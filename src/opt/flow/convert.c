/* A branch whose arms only compute one value becomes arithmetic on its condition, 0 or 1, where
 * that costs less than the jumps. */
#include "analysis/cost.h"
#include "analysis/range/range.h"
#include "ir/edit.h"
#include "ir/pass.h"

enum {
    LONGEST_ARM = 3,
    FLAG_DEPTH = 3,
    STEP_GAS = 3,    /* one cheap operation, or one push */
    PRODUCT_GAS = 5, /* MUL */
    JOIN_GAS = 3     /* the shuffling on the arms of a branch */
};

enum form {
    FORM_NONE,
    FORM_EITHER,  /* flag ? 1 : other, where the other is a flag too */
    FORM_SCALED,  /* flag ? value : 0 */
    FORM_NUMBERS, /* flag ? number : number */
    FORM_STEP,    /* flag ? op(other, amount) : other, where an amount of 0 changes nothing */
};

/* Side 0 is taken when the condition is not zero. */
struct fork {
    struct function *fn;
    block_id block;
    block_id join;
    block_id ends[2]; /* the join's predecessors: an arm, or the block itself */
    value_id condition;
    value_id phi;
    value_id values[2];
};

struct plan {
    enum form form;
    uint32_t side; /* on which the flag is 1 */
    float gas;
};

static bool is_flag(const struct function *fn, value_id value)
{
    const struct range range = range_by_definition(fn, value, FLAG_DEPTH);

    return word_clamp(range_most(&range)) <= 1;
}

static bool is_arm(const struct function *fn, block_id id)
{
    const struct block *block = ir_block(fn, id);

    if (block->preds.count != 1 || block->phis.count > 0 || block->body.count > LONGEST_ARM ||
        ir_op(fn, block->terminator) != IR_GOTO)
        return false;
    VEC_EACH (each, &block->body)
        if (!op_is_pure(ir_op(fn, *each)) || ir_op(fn, *each) == OP_EXP)
            return false;
    return true;
}

/* Finds the one phi that the two sides give different operands. */
static bool find_choice(struct fork *fork)
{
    const struct function *fn = fork->fn;
    const uint32_t first = pred_index(fn, fork->ends[0], fork->join);
    const uint32_t second = pred_index(fn, fork->ends[1], fork->join);

    fork->phi = NO_ID;
    VEC_EACH (phi, &ir_block(fn, fork->join)->phis) {
        const value_id *operands = ir_instr(fn, *phi)->args;

        if (operands[first] == operands[second])
            continue;
        if (fork->phi != NO_ID)
            return false;
        fork->phi = *phi;
        fork->values[0] = operands[first];
        fork->values[1] = operands[second];
    }
    return fork->phi != NO_ID;
}

static bool find_fork(struct fork *fork)
{
    const struct function *fn = fork->fn;
    const struct block *block = ir_block(fn, fork->block);
    block_id joins[2];

    if (ir_op(fn, block->terminator) != IR_BRANCH)
        return false;
    for (uint32_t side = 0; side < 2; side++) {
        const block_id succ = block->succs.at[side];
        const bool has_arm = is_arm(fn, succ);

        fork->ends[side] = has_arm ? succ : fork->block;
        joins[side] = has_arm ? ir_block(fn, succ)->succs.at[0] : succ;
    }
    fork->join = joins[0];
    fork->condition = ir_terminator(fn, fork->block)->args[0];
    return joins[0] == joins[1] && ir_block(fn, fork->join)->phis.count > 0 && find_choice(fork);
}

/* The index of the amount, if one side's value is a step from the other's; else NO_ID. */
static uint32_t step_amount(const struct fork *fork, uint32_t side)
{
    const enum op op = ir_op(fork->fn, fork->values[side]);
    const bool commutes = op == OP_ADD || op == OP_OR || op == OP_XOR;
    const bool shifts = op == OP_SHL || op == OP_SHR || op == OP_SAR;

    if (!commutes && !shifts && op != OP_SUB)
        return NO_ID;
    const struct instr *instr = ir_instr(fork->fn, fork->values[side]);
    if (instr->block != fork->ends[side] || instr->block == fork->block)
        return NO_ID;
    if (!shifts && instr->args[0] == fork->values[!side])
        return 1;
    return op != OP_SUB && instr->args[1] == fork->values[!side] ? 0 : NO_ID;
}

static struct plan plan_for(const struct fork *fork, uint32_t side)
{
    const struct function *fn = fork->fn;
    const value_id chosen = fork->values[side];
    const value_id other = fork->values[!side];
    const bool ready = is_flag(fn, fork->condition);
    const float flag = side == 1 ? STEP_GAS : (float)(2 * STEP_GAS * !ready);
    const bool is_one =
        ir_is_number(fn, chosen, 1) || (side == 0 && ready && chosen == fork->condition);

    if (ir_is_number(fn, other, 0) || (side == 0 && other == fork->condition))
        return (struct plan){FORM_SCALED, side, flag + (float)(is_one ? 0 : PRODUCT_GAS)};
    if (is_one && is_flag(fn, other))
        return (struct plan){FORM_EITHER, side, flag + STEP_GAS};
    if (ir_number_of(fn->program, chosen) != NULL && ir_number_of(fn->program, other) != NULL)
        return (struct plan){FORM_NUMBERS, side, flag + PRODUCT_GAS + 2 * STEP_GAS};
    if (step_amount(fork, side) != NO_ID)
        return (struct plan){FORM_STEP, side, flag + PRODUCT_GAS};
    return (struct plan){FORM_NONE, side, 1e9F};
}

/* Both arms will always run, where each ran half the time. */
static bool plan_pays(const struct fork *fork, const struct plan *plan)
{
    const bool two_arms = fork->ends[0] != fork->block && fork->ends[1] != fork->block;
    const bool pushes = ir_is_constant(fork->values[0]) && ir_is_constant(fork->values[1]);
    float gas = plan->gas;

    for (uint32_t side = 0; side < 2; side++)
        if (fork->ends[side] != fork->block)
            VEC_EACH (each, &ir_block(fork->fn, fork->ends[side])->body)
                gas += instr_gas(fork->fn, *each) / 2;
    return gas <= BRANCH_GAS + JOIN_GAS + (two_arms || pushes ? (float)JUMP_GAS / 2 : 0);
}

static value_id make_flag(const struct fork *fork, uint32_t side, uint32_t location)
{
    if (side == 0 && is_flag(fork->fn, fork->condition))
        return fork->condition;
    const value_id zero =
        ir_append(fork->fn, fork->block, OP_ISZERO, 1, &fork->condition, location);

    return side == 1 ? zero : ir_append(fork->fn, fork->block, OP_ISZERO, 1, &zero, location);
}

static value_id make_choice(const struct fork *fork, const struct plan *plan, uint32_t amount)
{
    struct function *fn = fork->fn;
    const uint32_t location = ir_terminator(fn, fork->block)->location;
    const value_id flag = make_flag(fork, plan->side, location);
    const value_id chosen = fork->values[plan->side];
    const value_id other = fork->values[!plan->side];

    if (plan->form == FORM_EITHER)
        return append_binary(fn, fork->block, OP_OR, flag, other, location);
    if (plan->form == FORM_SCALED)
        return append_binary(fn, fork->block, is_flag(fn, chosen) ? OP_AND : OP_MUL, flag, chosen,
                             location);
    if (plan->form == FORM_NUMBERS) {
        const word change =
            word_xor(*ir_number_of(fn->program, chosen), *ir_number_of(fn->program, other));
        const value_id scaled =
            append_binary(fn, fork->block, OP_MUL, flag, ir_number(fn->program, change), location);

        return append_binary(fn, fork->block, OP_XOR, scaled, other, location);
    }
    const struct instr step = *ir_instr(fn, chosen);
    value_id operands[2] = {other, other};

    operands[amount] = append_binary(fn, fork->block, OP_MUL, flag, step.args[amount], location);
    return ir_append(fn, fork->block, step.op, 2, operands, step.location);
}

static void convert(const struct fork *fork, const struct plan *plan)
{
    struct function *fn = fork->fn;
    const uint32_t amount = step_amount(fork, plan->side);

    for (uint32_t side = 0; side < 2; side++) {
        if (fork->ends[side] == fork->block)
            continue;
        VEC_EACH (each, &ir_block(fn, fork->ends[side])->body)
            move_to_end(fn, *each, fork->block);
        ir_block(fn, fork->ends[side])->body.count = 0;
    }
    const value_id choice = make_choice(fork, plan, amount);
    ir_instr(fn, fork->phi)->args[pred_index(fn, fork->ends[0], fork->join)] = choice;
    ir_keep_edge(fn, fork->block, 0);
}

/* Replaces a branch that only chooses a value by arithmetic. */
static bool convert_branches(struct function *fn)
{
    bool changed = false;

    VEC_EACH (id, &fn->order) {
        struct fork fork = {.fn = fn, .block = *id};

        if (!find_fork(&fork))
            continue;
        const struct plan plans[] = {plan_for(&fork, 0), plan_for(&fork, 1)};
        const struct plan *best = &plans[plans[1].gas < plans[0].gas];
        if (plan_pays(&fork, best)) {
            convert(&fork, best);
            changed = true;
        }
    }
    if (changed)
        ir_canonicalise(fn);
    return changed;
}

const struct pass if_conversion_pass = {"if-conversion", .on_function = convert_branches};
