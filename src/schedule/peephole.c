/* Hands short windows of finished code that still swap to the A* search. A window keeps the
 * stack at both of its ends, so nothing around it changes. Words that it never touches are left out
 * of the problem, which keeps the search small; the depths are put back afterwards. */
#include <string.h>

#include "schedule/astar.h"
#include "schedule/scheduler.h"

enum {
    MOST_STEPS = 14,
    NODES_PER_WEIGHT = 24,
    MOST_NODES = 400,
    COST_SCALE = 16,
    LEAST_WASTE = 2
};

static const float LEAST_WEIGHT = 1.5F;

struct window {
    struct scheduler *s;
    float weight;
    struct stack_problem problem;
    value_id symbols[PROBLEM_SYMBOLS];
    uint32_t symbol_count;
    struct step fetches[PROBLEM_SYMBOLS];
    value_id instrs[PROBLEM_OPERATIONS];
    uint32_t skipped[PROBLEM_DEPTH]; /* by position in the problem: the words left out above it */
};

static bool may_join(const struct scheduler *s, struct step step)
{
    if (step.kind != STEP_RUN)
        return step.kind != STEP_STORE && step.kind != STEP_MOVE && !step.saving;
    const struct instr *instr = ir_instr(s->fn, step.arg);
    return (instr->op < ITEM_LABEL || op_is_pair(instr->op)) && !op_has(instr->op, TRAIT_HALTS) &&
           instr->arg_count <= PROBLEM_OPERANDS;
}

static uint8_t symbol_of(struct window *window, value_id value)
{
    uint32_t symbol = id_vec_find(&(id_vec){window->symbols, window->symbol_count, 0}, value);

    if (symbol == NO_ID) {
        symbol = window->symbol_count++;
        window->symbols[symbol] = value;
    }
    return (uint8_t)symbol;
}

static uint32_t scaled_cost(const struct window *window, struct step step)
{
    return (uint32_t)(COST_SCALE * step_cost(window->s, step, window->weight));
}

static void add_operation(struct window *window, const id_vec *stack, value_id value)
{
    const struct function *fn = window->s->fn;
    const struct instr *instr = ir_instr(fn, value);
    const uint32_t index = window->problem.operation_count++;
    struct symbol_operation *operation = &window->problem.operations[index];

    window->instrs[index] = value;
    for (uint32_t i = stack->count - instr->arg_count; i < stack->count; i++)
        operation->operands[operation->operand_count++] = symbol_of(window, stack->at[i]);
    operation->commutes = op_commuted(instr->op) != OP_COUNT;
    operation->has_result = op_table[instr->op].outputs > 0;
    operation->result = symbol_of(window, value);
    for (uint32_t i = 0; i < index; i++)
        if (effects_conflict(ordering_effects(fn, instr),
                             ordering_effects(fn, ir_instr(fn, window->instrs[i]))))
            operation->after |= 1U << i;
}

/* States the problem of `steps`, and returns their cost. */
static uint32_t state_problem(struct window *window, const id_vec *before, const struct step *steps,
                              uint32_t count)
{
    struct scheduler *s = window->s;
    struct stack_problem *problem = &window->problem;
    struct walk walk = {.stack = id_vec_copy(s->scratch, before)};
    bool *touched = ARENA_NEW(s->scratch, bool, before->count + count);
    uint32_t cost = 0;

    for (uint32_t i = 0; i < count; i++) {
        const uint32_t height = walk.stack.count;

        if (steps[i].kind == STEP_RUN) {
            add_operation(window, &walk.stack, steps[i].arg);
            memset(touched + height - ir_instr(s->fn, steps[i].arg)->arg_count, true,
                   ir_instr(s->fn, steps[i].arg)->arg_count);
        } else if (steps[i].kind == STEP_PUSH || steps[i].kind == STEP_LOAD) {
            const uint8_t symbol = symbol_of(window, steps[i].arg);

            window->fetches[symbol] = steps[i];
            problem->fetch_cost[symbol] = scaled_cost(window, steps[i]);
        } else {
            touched[height - 1] |= steps[i].kind != STEP_DUP;
            touched[height - (steps[i].kind == STEP_SWAP) -
                    (steps[i].kind == STEP_POP ? 1 : steps[i].arg)] = true;
        }
        cost += scaled_cost(window, steps[i]);
        run_step(s, &walk, steps[i]);
    }
    uint32_t skipped = 0;
    for (uint32_t i = before->count; i-- > 0;)
        if (touched[i])
            window->skipped[problem->start.count++] = skipped;
        else
            skipped++;
    problem->start.count = 0;
    for (uint32_t i = 0; i < MAX_OF(before->count, walk.stack.count); i++) {
        if (i < before->count && touched[i])
            problem->start.at[problem->start.count++] = symbol_of(window, before->at[i]);
        if (i < walk.stack.count && (i >= before->count || touched[i]))
            problem->goal.at[problem->goal.count++] = symbol_of(window, walk.stack.at[i]);
    }
    return cost;
}

/* The words left out above a position of the problem. */
static uint32_t skipped_above(const struct window *window, uint32_t position)
{
    const uint32_t count = window->problem.start.count;

    return position < count ? window->skipped[count - 1 - position] : 0;
}

/* Returns false if the solution consumes a word that lies under one that was left out. */
static bool translate(const struct window *window, const struct step *old, uint32_t old_count,
                      step_vec *steps)
{
    uint32_t height = window->problem.start.count;

    VEC_EACH (step, steps) {
        uint32_t consumed = step->kind == STEP_POP || step->kind == STEP_SWAP;
        const uint32_t before = height;

        if (step->kind == STEP_RUN) {
            consumed = window->problem.operations[step->arg].operand_count;
            step->arg = window->instrs[step->arg];
            for (uint32_t i = 0; i < old_count; i++)
                step->commuted ^=
                    old[i].kind == STEP_RUN && old[i].arg == step->arg && old[i].commuted;
        } else if (step->kind == STEP_PUSH) {
            *step = window->fetches[step->arg];
        } else if (step->kind != STEP_POP) {
            step->arg += skipped_above(window, height - step->arg - (step->kind == STEP_SWAP));
            if (step->arg > window->s->reach)
                return false;
        }
        height += (uint32_t)step_effect(window->s->plans, window->s->fn, *step);
        if (consumed > 0 && skipped_above(window, before - consumed) > 0)
            return false;
    }
    return true;
}

/* Returns the steps to use in place of these. */
static step_vec improve(struct scheduler *s, const id_vec *before, step_vec old, float weight)
{
    struct window window = {.s = s, .weight = weight};
    step_vec found = {0};
    const uint32_t cost = state_problem(&window, before, old.at, old.count);
    const uint32_t budget = (uint32_t)(MIN_OF(weight * NODES_PER_WEIGHT, (float)MOST_NODES) *
                                       s->plan->effort * s->plan->effort);

    window.problem.reach = s->reach;
    window.problem.shuffle_cost = scaled_cost(&window, (struct step){.kind = STEP_SWAP});
    window.problem.pop_cost = scaled_cost(&window, (struct step){.kind = STEP_POP});
    if (solve_problem(&window.problem, cost, budget, s->scratch, &found) < cost &&
        translate(&window, old.at, old.count, &found))
        return found;
    return old;
}

/* The longest window from `start` that fits a problem, or an empty one if it wastes too little. */
static uint32_t window_length(const struct scheduler *s, const step_vec *steps, uint32_t start)
{
    uint32_t operations = 0;
    uint32_t words = 0;
    uint32_t waste = 0;
    uint32_t length = 0;

    for (uint32_t i = start;
         i < steps->count && i - start < MOST_STEPS && may_join(s, steps->at[i]); i++) {
        const struct step step = steps->at[i];

        operations += step.kind == STEP_RUN;
        words += step.kind == STEP_RUN ? ir_instr(s->fn, step.arg)->arg_count + 1
                                       : 1U + (step.kind == STEP_SWAP || step.kind == STEP_DUP);
        if (operations > PROBLEM_OPERATIONS || words > PROBLEM_DEPTH)
            break;
        waste += step.kind == STEP_SWAP || (step.kind == STEP_POP && waste > 0);
        if (waste >= LEAST_WASTE &&
            (step.kind == STEP_SWAP || step.kind == STEP_POP || step.kind == STEP_RUN))
            length = i + 1 - start;
    }
    return length;
}

static void optimise_steps(struct scheduler *s, const id_vec *start, step_vec *steps, float weight)
{
    if (weight * s->plan->effort < LEAST_WEIGHT)
        return;
    const struct arena_mark mark = arena_mark(s->scratch);
    struct walk walk = {.stack = id_vec_copy(s->scratch, start)};

    for (uint32_t at = 0; at < steps->count;) {
        const uint32_t length = window_length(s, steps, at);
        step_vec part = {steps->at + at, MAX_OF(length, 1U), 0};

        at += part.count;
        if (length > 0)
            part = improve(s, &walk.stack, part, MIN_OF(weight, (float)MOST_NODES));
        VEC_EACH (step, &part)
            run_step(s, &walk, *step);
    }
    *steps = keep_steps(s, &walk.steps);
    arena_release(s->scratch, mark);
}

void optimise_windows(struct scheduler *s)
{
    VEC_EACH (id, &s->fn->order) {
        struct block_plan *block = &s->plan->blocks[*id];

        optimise_steps(s, &block->stack, &block->steps, block_weight(s->fn, *id));
    }
    VEC_EACH (edge, &s->plan->edges)
        if (edge->steps.count >= LEAST_WASTE)
            optimise_steps(s, &s->plan->blocks[edge->from].stack_out, &edge->steps, edge->weight);
}
