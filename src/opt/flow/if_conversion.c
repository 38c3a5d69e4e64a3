/* If-conversion. A branch whose arms only compute one value becomes arithmetic on its condition, 0
 * or 1, where that costs less than the jumps. */
#include "analysis/cost.h"
#include "analysis/dispatch.h"
#include "analysis/range/range.h"
#include "ir/edit.h"
#include "ir/pass.h"

enum {
    LONGEST_ARM = 3,
    FLAG_DEPTH = 3,
    CHEAP_GAS = 3,   /* one cheap operation, or one push */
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

/* Side 0 is taken when the condition is not zero. One side may have no arm. */
struct diamond {
    struct function *fn;
    block_id block;
    block_id join;
    block_id ends[2]; /* the join's predecessors: an arm, or the block itself */
    value_id condition;
    value_id phi;
    value_id values[2];
};

struct select {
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
static bool find_choice(struct diamond *diamond)
{
    const struct function *fn = diamond->fn;
    const uint32_t first = pred_index(fn, diamond->ends[0], diamond->join);
    const uint32_t second = pred_index(fn, diamond->ends[1], diamond->join);

    diamond->phi = NO_ID;
    VEC_EACH (phi, &ir_block(fn, diamond->join)->phis) {
        const value_id *operands = ir_instr(fn, *phi)->args;

        if (operands[first] == operands[second])
            continue;
        if (diamond->phi != NO_ID)
            return false;
        diamond->phi = *phi;
        diamond->values[0] = operands[first];
        diamond->values[1] = operands[second];
    }
    return diamond->phi != NO_ID;
}

static bool find_diamond(struct diamond *diamond)
{
    const struct function *fn = diamond->fn;
    const struct block *block = ir_block(fn, diamond->block);
    block_id joins[2];

    if (ir_op(fn, block->terminator) != IR_BRANCH)
        return false;
    for (uint32_t side = 0; side < 2; side++) {
        const block_id succ = block->succs.at[side];
        const bool has_arm = is_arm(fn, succ);

        diamond->ends[side] = has_arm ? succ : diamond->block;
        joins[side] = has_arm ? ir_block(fn, succ)->succs.at[0] : succ;
    }
    diamond->join = joins[0];
    diamond->condition = ir_terminator(fn, diamond->block)->args[0];
    return joins[0] == joins[1] && ir_block(fn, diamond->join)->phis.count > 0 &&
           find_choice(diamond);
}

/* The index of the amount, if one side's value is a step from the other's; else NO_ID. */
static uint32_t step_amount(const struct diamond *diamond, uint32_t side)
{
    const enum op op = ir_op(diamond->fn, diamond->values[side]);
    const bool commutes = op == OP_ADD || op == OP_OR || op == OP_XOR;
    const bool shifts = op == OP_SHL || op == OP_SHR || op == OP_SAR;

    if (!commutes && !shifts && op != OP_SUB)
        return NO_ID;
    const struct instr *instr = ir_instr(diamond->fn, diamond->values[side]);
    if (instr->block != diamond->ends[side] || instr->block == diamond->block)
        return NO_ID;
    if (!shifts && instr->args[0] == diamond->values[!side])
        return 1;
    return op != OP_SUB && instr->args[1] == diamond->values[!side] ? 0 : NO_ID;
}

static struct select select_for(const struct diamond *diamond, uint32_t side)
{
    const struct function *fn = diamond->fn;
    const value_id chosen = diamond->values[side];
    const value_id other = diamond->values[!side];
    const bool ready = is_flag(fn, diamond->condition);
    const float flag = side == 1 ? CHEAP_GAS : (float)(2 * CHEAP_GAS * !ready);
    const bool is_one =
        ir_is_number(fn, chosen, 1) || (side == 0 && ready && chosen == diamond->condition);

    if (ir_is_number(fn, other, 0) || (side == 0 && other == diamond->condition))
        return (struct select){FORM_SCALED, side, flag + (float)(is_one ? 0 : PRODUCT_GAS)};
    if (is_one && is_flag(fn, other))
        return (struct select){FORM_EITHER, side, flag + CHEAP_GAS};
    if (ir_number_of(fn->program, chosen) != NULL && ir_number_of(fn->program, other) != NULL)
        return (struct select){FORM_NUMBERS, side, flag + PRODUCT_GAS + 2 * CHEAP_GAS};
    if (step_amount(diamond, side) != NO_ID)
        return (struct select){FORM_STEP, side, flag + PRODUCT_GAS};
    return (struct select){FORM_NONE, side, 1e9F};
}

/* Both arms will always run, where each ran half the time. */
static bool select_pays(const struct diamond *diamond, const struct select *select)
{
    const bool two_arms = diamond->ends[0] != diamond->block && diamond->ends[1] != diamond->block;
    const bool pushes = ir_is_constant(diamond->values[0]) && ir_is_constant(diamond->values[1]);
    float gas = select->gas;

    for (uint32_t side = 0; side < 2; side++)
        if (diamond->ends[side] != diamond->block)
            VEC_EACH (each, &ir_block(diamond->fn, diamond->ends[side])->body)
                gas += instr_gas(diamond->fn, *each) / 2;
    return gas <= BRANCH_GAS + JOIN_GAS + (two_arms || pushes ? (float)JUMP_GAS / 2 : 0);
}

static value_id make_flag(const struct diamond *diamond, uint32_t side, uint32_t location)
{
    if (side == 0 && is_flag(diamond->fn, diamond->condition))
        return diamond->condition;
    const value_id zero =
        ir_append(diamond->fn, diamond->block, OP_ISZERO, 1, &diamond->condition, location);

    return side == 1 ? zero : ir_append(diamond->fn, diamond->block, OP_ISZERO, 1, &zero, location);
}

static value_id make_select(const struct diamond *diamond, const struct select *select,
                            uint32_t amount)
{
    struct function *fn = diamond->fn;
    const uint32_t location = ir_terminator(fn, diamond->block)->location;
    const value_id flag = make_flag(diamond, select->side, location);
    const value_id chosen = diamond->values[select->side];
    const value_id other = diamond->values[!select->side];

    if (select->form == FORM_EITHER)
        return append_binary(fn, diamond->block, OP_OR, flag, other, location);
    if (select->form == FORM_SCALED)
        return append_binary(fn, diamond->block, is_flag(fn, chosen) ? OP_AND : OP_MUL, flag,
                             chosen, location);
    if (select->form == FORM_NUMBERS) {
        const word change =
            word_xor(*ir_number_of(fn->program, chosen), *ir_number_of(fn->program, other));
        const value_id scaled = append_binary(fn, diamond->block, OP_MUL, flag,
                                              ir_number(fn->program, change), location);

        return append_binary(fn, diamond->block, OP_XOR, scaled, other, location);
    }
    const struct instr step = *ir_instr(fn, chosen);
    value_id operands[2] = {other, other};

    operands[amount] = append_binary(fn, diamond->block, OP_MUL, flag, step.args[amount], location);
    return ir_append(fn, diamond->block, step.op, 2, operands, step.location);
}

static void convert(const struct diamond *diamond, const struct select *select)
{
    struct function *fn = diamond->fn;
    const uint32_t amount = step_amount(diamond, select->side);

    for (uint32_t side = 0; side < 2; side++) {
        if (diamond->ends[side] == diamond->block)
            continue;
        VEC_EACH (each, &ir_block(fn, diamond->ends[side])->body)
            move_to_end(fn, *each, diamond->block);
        ir_block(fn, diamond->ends[side])->body.count = 0;
    }
    const value_id choice = make_select(diamond, select, amount);
    ir_instr(fn, diamond->phi)->args[pred_index(fn, diamond->ends[0], diamond->join)] = choice;
    ir_keep_edge(fn, diamond->block, 0);
}

static bool convert_branches(struct function *fn)
{
    bool changed = false;

    VEC_EACH (id, &fn->order) {
        struct diamond diamond = {.fn = fn, .block = *id};

        if (!find_diamond(&diamond) || compares_selector(fn, *id))
            continue;
        const struct select selects[] = {select_for(&diamond, 0), select_for(&diamond, 1)};
        const struct select *best = &selects[selects[1].gas < selects[0].gas];
        if (select_pays(&diamond, best)) {
            convert(&diamond, best);
            changed = true;
        }
    }
    if (changed)
        ir_canonicalise(fn);
    return changed;
}

const struct pass if_conversion_pass = {"if-conversion", .on_function = convert_branches};
