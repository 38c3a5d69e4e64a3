/* States the trace round a loop for A*, and measures planned code in the same terms. */
#include "schedule/trip.h"

enum {
    PRICE_SCALE = 16,
    MOST_PRICE = 1 << 22
};

static uint8_t symbol_of(const struct loop_problem *loop, value_id value)
{
    const uint32_t symbol = value == NO_ID ? NO_ID : id_vec_find(&loop->symbols, value);

    return symbol == NO_ID ? FETCHED : (uint8_t)symbol;
}

/* The limit keeps the cost of any trip within 32 bits. */
static uint32_t price_of(float cost)
{
    return (uint32_t)MIN_OF(PRICE_SCALE * cost, (float)MOST_PRICE);
}

static struct prices prices_for(float weight)
{
    return (struct prices){price_of(shuffle_cost(weight)), price_of(pop_cost(weight))};
}

static bool add_symbol(const struct scheduler *s, struct loop_problem *loop, value_id value)
{
    VEC_PUSH(s->scratch, &loop->symbols, value);
    return loop->symbols.count <= PROBLEM_SYMBOLS && (value == NO_ID || is_stack_value(s, value));
}

static bool state_phis(const struct scheduler *s, struct loop_problem *loop)
{
    VEC_EACH (phi, &ir_block(s->fn, loop->back_edge->to)->phis)
        if (s->uses[*phi].count > 0 &&
            (++loop->problem.phi_count > PROBLEM_PHIS || !add_symbol(s, loop, *phi)))
            return false;
    return true;
}

static void state_side_way(const struct scheduler *s, const struct loop_problem *loop,
                           const struct edge_plan *edge, struct symbol_operation *branch)
{
    VEC_EACH (live, &s->plan->blocks[edge->to].live_in)
        branch->needs |= 1U << symbol_of(loop, *live);
    VEC_EACH (phi, &ir_block(s->fn, edge->to)->phis)
        if (s->uses[*phi].count > 0)
            branch->needs |= 1U << symbol_of(loop, edge_input(s->fn, edge, *phi));
    branch->needs &= ~(1U << FETCHED);
    branch->forks = !is_cold(s->fn, edge->to) || !may_float(s, edge->to);
}

static void state_terminator(const struct scheduler *s, const struct loop_problem *loop,
                             block_id block, struct symbol_operation *operation)
{
    const id_vec *blocks = &loop->trace.blocks;
    const block_id next = blocks->at[(id_vec_find(blocks, block) + 1) % blocks->count];

    for (uint32_t i = 0; i < ir_block(s->fn, block)->succs.count; i++)
        if (edge_out(s->plan, block, i)->to != next)
            state_side_way(s, loop, edge_out(s->plan, block, i), operation);
}

static bool state_operation(const struct scheduler *s, struct loop_problem *loop,
                            struct ordering *effects)
{
    const uint32_t index = loop->problem.operation_count++;
    const struct task *task = &loop->trace.tasks.at[index];
    const struct instr *instr = ir_instr(s->fn, task->instr);
    struct symbol_operation *operation = &loop->problem.operations[index];

    if (task->operands.count > PROBLEM_OPERANDS || (instr->op == IR_CALL && task->barrier))
        return false;
    *operation = (struct symbol_operation){.result_count = (uint8_t)task->results.count,
                                           .first_result = loop->symbols.count % PROBLEM_SYMBOLS,
                                           .commutes = task->commutes,
                                           .keeps = instr->op == IR_COPY};
    effects[index] = op_is_terminator(instr->op) ? (struct ordering){.pinned = true}
                                                 : ordering_effects(s->fn, instr);
    VEC_EACH (operand, &task->operands)
        operation->operands[operation->operand_count++] = symbol_of(loop, *operand);
    for (uint32_t i = 0; i < index; i++) {
        bool follows = effects_conflict(effects[i], effects[index]);

        VEC_EACH (result, &loop->trace.tasks.at[i].results)
            follows |= id_vec_find(&task->operands, *result) != NO_ID;
        operation->after |= (uint32_t)follows << i;
    }
    if (op_is_terminator(instr->op))
        state_terminator(s, loop, instr->block, operation);
    loop->problem.prices[index] = prices_for(task->weight);
    VEC_EACH (result, &task->results)
        if (!add_symbol(s, loop, *result))
            return false;
    return true;
}

static const struct edge_plan *find_back_edge(const struct scheduler *s, const struct trace *trace)
{
    const block_id last = VEC_LAST(&trace->blocks);
    const id_vec *succs = &ir_block(s->fn, last)->succs;
    const uint32_t index = id_vec_find(succs, trace->blocks.at[0]);

    return index == NO_ID || succs->count > 2 ? NULL : edge_out(s->plan, last, index);
}

/* Where dead words must go at once, or recursion lies ahead, no word may be fetched early. */
bool state_loop_problem(struct scheduler *s, block_id header, struct loop_problem *loop)
{
    struct stack_problem *problem = &loop->problem;
    struct ordering effects[PROBLEM_OPERATIONS];

    *loop = (struct loop_problem){.trace = start_trace(s, header)};
    loop->back_edge = find_back_edge(s, &loop->trace);
    if (loop->back_edge == NULL || s->popping == POP_EAGERLY)
        return false;
    list_tasks(s, &loop->trace, false);
    add_symbol(s, loop, NO_ID);
    if (loop->trace.tasks.count > PROBLEM_OPERATIONS || !state_phis(s, loop))
        return false;
    while (problem->operation_count < loop->trace.tasks.count)
        if (!state_operation(s, loop, effects))
            return false;
    for (uint32_t i = 0; i < problem->phi_count; i++)
        problem->next[i] =
            symbol_of(loop, edge_input(s->fn, loop->back_edge, loop->symbols.at[i + 1]));
    problem->prices[problem->operation_count] =
        prices_for(block_weight(s->fn, loop->back_edge->from));
    if (ir_terminator(s->fn, loop->back_edge->from)->op == IR_BRANCH)
        problem->detour_price = price_of(detour_cost(s, loop->back_edge));
    return true;
}

/* The DUPs that no order avoids: one for each use of a word, but for a last that can consume it. */
static uint32_t needed_copies_cost(const struct stack_problem *problem)
{
    uint32_t savings[PROBLEM_SYMBOLS] = {0};
    uint32_t cost = 0;

    for (uint32_t i = 0; i < problem->operation_count; i++) {
        const struct symbol_operation *operation = &problem->operations[i];

        for (uint32_t k = 0; k < operation->operand_count; k++) {
            cost += operation->operands[k] != FETCHED ? problem->prices[i].shuffle : 0;
            savings[operation->operands[k]] = operation->keeps ? 0 : problem->prices[i].shuffle;
        }
        for (uint32_t symbol = 0; symbol < PROBLEM_SYMBOLS; symbol++)
            savings[symbol] = (operation->needs >> symbol & 1) != 0 ? 0 : savings[symbol];
    }
    for (uint32_t i = 0; i < problem->phi_count; i++) {
        savings[problem->next[i]] = problem->prices[problem->operation_count].shuffle;
        cost += problem->next[i] != FETCHED ? savings[problem->next[i]] : 0;
    }
    for (uint32_t symbol = FETCHED + 1; symbol < PROBLEM_SYMBOLS; symbol++)
        cost -= savings[symbol];
    return cost;
}

static void add_steps(const struct scheduler *s, const struct loop_problem *loop, struct walk *walk,
                      const step_vec *steps, block_id block, struct trip_cost *cost)
{
    const struct prices prices = prices_for(block_weight(s->fn, block));

    VEC_EACH (step, steps) {
        const uint32_t price = step->kind == STEP_POP    ? prices.pop
                               : step->kind <= STEP_SWAP ? prices.shuffle
                                                         : 0;

        run_step(s, walk, *step);
        cost->all += price;
        if (step->kind != STEP_DUP || symbol_of(loop, VEC_LAST(&walk->stack)) != FETCHED)
            cost->waste += price;
    }
}

struct trip_cost measure_trip(const struct scheduler *s, const struct loop_problem *loop)
{
    const struct edge_plan *edge = loop->back_edge;
    const uint32_t detour = edge->steps.count > 0 ? loop->problem.detour_price : 0;
    struct walk walk = {.stack = id_vec_copy(s->scratch, &s->plan->blocks[edge->to].stack)};
    struct trip_cost cost = {detour, detour};

    VEC_EACH (id, &loop->trace.blocks)
        add_steps(s, loop, &walk, &s->plan->blocks[*id].steps, *id, &cost);
    add_steps(s, loop, &walk, &edge->steps, edge->from, &cost);
    cost.waste -= MIN_OF(cost.waste, needed_copies_cost(&loop->problem));
    return cost;
}
