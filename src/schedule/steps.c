/* What steps cost and what they do to the stack's height. */
#include "analysis/calls.h"
#include "analysis/constant_cost.h"
#include "analysis/frequency.h"
#include "schedule/scheduler.h"

enum {
    SLOT_ACCESS_GAS = 6,
    SLOT_ACCESS_BYTES = 4
};

float gas_weight(const struct function *fn, block_id block)
{
    return fn->program->bytes_per_gas * summary_of(fn)->frequency * block_frequency(fn, block);
}

float edge_weight(const struct function *fn, const struct edge_plan *edge)
{
    const uint32_t index = id_vec_find(&ir_block(fn, edge->from)->succs, edge->to);

    return gas_weight(fn, edge->from) * edge_probability(fn, edge->from, index);
}

struct step fetch_step(const struct scheduler *s, value_id value)
{
    const bool in_slot = home_of(s->plan, value) == HOME_SLOT;

    return (struct step){.kind = in_slot ? STEP_LOAD : STEP_PUSH, .arg = value};
}

static float push_cost(const struct scheduler *s, value_id value, float weight)
{
    if (value == NO_ID)
        return 2 * weight + 1;
    if (ir_is_constant(value))
        return constant_cost(s->fn->program, value, weight);
    const struct instr *instr = ir_instr(s->fn, value);
    if (instr->op == IR_CALL)
        return 3 * weight + 3;
    float cost = instr->op == IR_COPY ? 0 : (float)op_table[instr->op].gas * weight + 1;
    for (uint32_t i = 0; i < instr->arg_count; i++)
        cost += constant_cost(s->fn->program, instr->args[i], weight);
    return cost;
}

float step_cost(const struct scheduler *s, struct step step, float weight)
{
    switch ((enum step_kind)step.kind) {
    case STEP_DUP:
    case STEP_SWAP:
        return 3 * weight + (step.arg > EVM_REACH ? 2.0F : 1.0F);
    case STEP_POP:
        return 2 * weight + 1;
    case STEP_PUSH:
        return push_cost(s, step.arg, weight);
    case STEP_LOAD:
    case STEP_STORE:
        return SLOT_ACCESS_GAS * weight + SLOT_ACCESS_BYTES;
    default: /* a move is nearly always between values that share a slot */
        return 0;
    }
}

float steps_cost(const struct scheduler *s, const struct step *steps, uint32_t count, float weight)
{
    float cost = 0;

    for (uint32_t i = 0; i < count; i++)
        cost += step_cost(s, steps[i], weight);
    return cost;
}

/* The words that a recursive call saves are loaded and stored by steps of their own. */
int step_effect(const struct function_plan *plans, const struct function *fn, struct step step)
{
    if (step.kind == STEP_SWAP || step.kind == STEP_MOVE)
        return 0;
    if (step.kind != STEP_RUN)
        return step.kind == STEP_DUP || step.kind == STEP_PUSH || step.kind == STEP_LOAD ? 1 : -1;
    const struct instr *instr = ir_instr(fn, step.arg);
    if (instr->op == ITEM_VERBATIM)
        return (int)ir_result_count(fn, instr) - (int)instr->arg_count;
    if (instr->op != IR_CALL)
        return op_table[instr->op].outputs - (int)instr->arg_count - (instr->op == IR_LEAVE);
    const struct function *callee = ir_callee(fn, instr);
    return (int)callee->result_count - (int)plans[callee->id].code->entry_stack.count;
}
