/* What steps cost, and what they do to the stack. */
#include "analysis/constant_cost.h"
#include "schedule/scheduler.h"

enum {
    SLOT_ACCESS_GAS = 6,
    SLOT_ACCESS_BYTES = 4
};

struct step fetch_step(const struct scheduler *s, value_id value)
{
    const bool in_slot = home_of(s->plan, value) == HOME_SLOT;

    return (struct step){.kind = in_slot ? STEP_LOAD : STEP_PUSH, .arg = value};
}

static float push_cost(const struct scheduler *s, value_id value, float weight)
{
    if (value == NO_ID)
        return pop_cost(weight);
    if (ir_is_constant(value))
        return constant_cost(s->fn->program, value, weight);
    const struct instr *instr = ir_instr(s->fn, value);
    if (instr->op == IR_CALL || instr->op == IR_TABLE)
        return PUSH_GAS * weight + LABEL_PUSH_BYTES;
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
        return shuffle_cost(weight) + (float)(step.arg > EVM_REACH);
    case STEP_POP:
        return pop_cost(weight);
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
static uint32_t words_taken(const struct function_plan *plans, const struct instr *instr)
{
    return instr->op == IR_CALL
               ? plans[instr->aux].code->entry_stack.count
               : instr->arg_count + (instr->op == IR_LEAVE || instr->op == IR_TABLE);
}

static uint32_t words_left(const struct function *fn, const struct instr *instr)
{
    return ir_has_results(instr->op) ? ir_result_count(fn, instr) : op_table[instr->op].outputs;
}

int step_effect(const struct function_plan *plans, const struct function *fn, struct step step)
{
    if (step.kind == STEP_SWAP || step.kind == STEP_MOVE)
        return 0;
    if (step.kind != STEP_RUN)
        return step.kind == STEP_DUP || step.kind == STEP_PUSH || step.kind == STEP_LOAD ? 1 : -1;
    return (int)words_left(fn, ir_instr(fn, step.arg)) -
           (int)words_taken(plans, ir_instr(fn, step.arg));
}

void walk_step(struct arena *arena, struct walk *walk, struct step step)
{
    id_vec *stack = &walk->stack;

    VEC_PUSH(arena, &walk->steps, step);
    if (step.kind == STEP_DUP) {
        VEC_PUSH(arena, stack, stack->at[stack->count - step.arg]);
    } else if (step.kind == STEP_SWAP) {
        const value_id top = VEC_LAST(stack);

        VEC_LAST(stack) = stack->at[stack->count - 1 - step.arg];
        stack->at[stack->count - 1 - step.arg] = top;
    } else if (step.kind == STEP_PUSH || step.kind == STEP_LOAD) {
        VEC_PUSH(arena, stack, step.arg);
    } else if (step.kind == STEP_POP || step.kind == STEP_STORE) {
        stack->count--;
    } else if (step.kind == STEP_FORGET) {
        id_vec_remove(stack, stack->count - step.arg);
    }
}

void run_step(const struct scheduler *s, struct walk *walk, struct step step)
{
    walk_step(s->scratch, walk, step);
    if (step.kind != STEP_RUN)
        return;
    const struct instr *instr = ir_instr(s->fn, step.arg);
    const uint32_t base = walk->stack.count -= words_taken(s->plans, instr);

    while (walk->stack.count < base + words_left(s->fn, instr))
        VEC_PUSH(s->scratch, &walk->stack, ir_has_results(instr->op) ? NO_ID : step.arg);
    for (value_id each = s->next_result[step.arg]; each != NO_ID; each = s->next_result[each])
        walk->stack.at[base + ir_instr(s->fn, each)->aux] = each;
}

step_vec keep_steps(const struct scheduler *s, const step_vec *steps)
{
    return (step_vec){arena_copy(s->arena, steps->at, steps->count, sizeof *steps->at),
                      steps->count, steps->count};
}
