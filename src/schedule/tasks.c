/* Turns the blocks of a trace into tasks: operands, results, and the order that they must keep. */
#include "schedule/search.h"

enum {
    RANKS_PER_TASK = 32,
    SPARE_WORDS = 4, /* for a label, a slot's address or the parts of a constant */
};

static struct trace_value *value_of(struct scheduler *s, value_id value)
{
    if (s->values[value].stamp != s->stamp)
        s->values[value] = (struct trace_value){.stamp = s->stamp};
    return &s->values[value];
}

static void note_need(struct scheduler *s, value_id value, uint32_t task, uint32_t depth)
{
    if (ir_is_constant(value))
        return;
    struct trace_value *known = value_of(s, value);
    const uint32_t gap = task - known->last;

    known->users = (gap > 31 ? 0 : known->users >> gap) | 1U << 31;
    known->last = task;
    known->rank =
        task == LIVES_ON ? LIVES_ON : task * RANKS_PER_TASK + MIN_OF(depth, RANKS_PER_TASK - 1U);
}

/* Returns whether the edge needs `condition`. */
static bool note_edge(struct scheduler *s, const struct edge_plan *edge, uint32_t task,
                      value_id condition)
{
    const id_vec *live_in = &s->plan->blocks[edge->to].live_in;
    bool needed = id_vec_find(live_in, condition) != NO_ID;

    VEC_EACH (live, live_in)
        note_need(s, *live, task, RANKS_PER_TASK);
    VEC_EACH (phi, &ir_block(s->fn, edge->to)->phis)
        if (s->uses[*phi].count > 0) {
            note_need(s, edge_input(s->fn, edge, *phi), task, RANKS_PER_TASK);
            needed |= edge_input(s->fn, edge, *phi) == condition;
        }
    return needed;
}

/* A callee that never returns has its results too: the optimiser may have left uses of them. */
static void list_results(struct scheduler *s, struct task *task)
{
    const uint32_t count = ir_result_count(s->fn, ir_instr(s->fn, task->instr));

    task->results = (id_vec){arena_filled(s->scratch, count, NO_ID), count, 0};
    for (value_id each = s->next_result[task->instr]; each != NO_ID; each = s->next_result[each])
        task->results.at[ir_instr(s->fn, each)->aux] = each;
}

static void describe_call(struct scheduler *s, struct task *task)
{
    const struct instr *call = ir_instr(s->fn, task->instr);
    const struct function *callee = ir_callee(s->fn, call);
    const struct function_code *code = s->plans[callee->id].code;

    VEC_EACH (entry, &code->entry_stack)
        VEC_PUSH(s->scratch, &task->operands,
                 *entry == ENTRY_RETURN_ADDRESS ? task->instr : call->args[*entry]);
    if (summary_of(callee)->component != summary_of(s->fn)->component)
        task->most_under = EVM_STACK_LIMIT - MIN_OF(code->total_height, (uint32_t)EVM_STACK_LIMIT);
    task->barrier = summary_of(callee)->reaches_recursion;
    task->is_inputs_limit = task->barrier && call->height < task->most_under;
    if (task->is_inputs_limit)
        task->most_under = call->height;
}

static void add_task(struct scheduler *s, struct trace *trace, value_id value, block_id block)
{
    const struct instr *instr = ir_instr(s->fn, value);
    struct task task = {
        .instr = value,
        .most_under = EVM_STACK_LIMIT - SPARE_WORDS - MIN_OF(instr->arg_count, (uint32_t)EVM_REACH),
        .keeps = instr->op == IR_COPY,
        .barrier = instr->op == ITEM_PUSH_DEPLOY_ADDRESS,
        .weight = block_weight(s->fn, block),
    };

    if (instr->op == IR_CALL) {
        describe_call(s, &task);
    } else {
        task.operands.at = arena_reserve(s->scratch, instr->arg_count + 2, sizeof(value_id));
        if (instr->op == IR_TABLE)
            task.operands.at[task.operands.count++] = value;
        for (uint32_t i = instr->arg_count; i-- > 0;)
            task.operands.at[task.operands.count++] = instr->args[i];
        task.results =
            (id_vec){task.operands.at + task.operands.count, op_table[instr->op].outputs, 0};
        task.results.at[0] = value;
        task.commutes = op_commuted(instr->op) != OP_COUNT && instr->args[0] != instr->args[1];
    }
    if (ir_has_results(instr->op))
        list_results(s, &task);
    VEC_PUSH(s->scratch, &trace->tasks, task);
}

static bool is_pinned(const struct scheduler *s, const struct task *task)
{
    return !s->optimising || task->instr == NO_ID ||
           task->instr == ir_block(s->fn, ir_instr(s->fn, task->instr)->block)->terminator;
}

/* Operands come first, effects keep their order, and nothing crosses a pinned task. */
static void find_predecessors(struct scheduler *s, struct trace *trace, struct ordering *effects,
                              uint32_t index)
{
    struct task *task = &trace->tasks.at[index];
    struct ordering *own = &effects[index];

    *own = is_pinned(s, task) ? (struct ordering){.pinned = true}
                              : ordering_effects(s->fn, ir_instr(s->fn, task->instr));
    if (own->pinned)
        task->after = ~(1U << 31);
    for (uint32_t back = 1; !own->pinned && back <= MIN_OF(index, (uint32_t)WINDOW); back++) {
        const struct ordering *other = &effects[index - back];

        if (effects_conflict(*own, *other))
            task->after |= 1U << (31 - back);
        if (other->pinned)
            break;
    }
    for (uint32_t i = 0; i < task->operands.count; i++) {
        const value_id operand = task->operands.at[i];
        const uint32_t depth = task->operands.count - 1 - i;

        if (ir_is_constant(operand))
            continue;
        note_need(s, operand, index, task->commutes && depth == 1 ? 0 : depth);
        const uint32_t defined = s->values[operand].defined;
        if (defined > 0 && index + 1 - defined <= WINDOW)
            task->after |= 1U << (31 - (index + 1 - defined));
    }
    VEC_EACH (result, &task->results)
        if (*result != NO_ID)
            value_of(s, *result)->defined = index + 1;
}

/* What the successors off the trace need is needed by the terminator, or lives on after the last.
 */
static void note_successors(struct scheduler *s, struct trace *trace, uint32_t block_index)
{
    const block_id id = trace->blocks.at[block_index];
    const struct block *block = ir_block(s->fn, id);
    const bool is_last = block_index + 1 == trace->blocks.count;

    for (uint32_t i = 0; i < block->succs.count; i++) {
        if (!is_last && block->succs.at[i] == trace->blocks.at[block_index + 1])
            continue;
        const struct edge_plan *edge = edge_out(s->plan, id, i);
        if (is_last) {
            note_edge(s, edge, LIVES_ON, NO_ID);
            continue;
        }
        struct task *branch = &VEC_LAST(&trace->tasks);
        branch->keeps = note_edge(s, edge, trace->tasks.count - 1, branch->operands.at[0]);
        branch->barrier = !takes_any_stack(s, edge->to);
    }
    for (uint32_t i = 0; is_last && i < trace->target.count; i++)
        note_need(s, trace->target.at[i], LIVES_ON, 0);
}

/* The frames of a recursive component overlap, so a call within it takes the live slots along. */
static void save_live_slots(struct scheduler *s, struct task *task, uint32_t index)
{
    id_vec saved = {0};

    VEC_EACH (spill, &s->plan->code->spills)
        if (is_needed(s, spill->value, index + 1, 0) && s->values[spill->value].defined <= index)
            VEC_PUSH(s->scratch, &saved, spill->value);
    id_vec *lists[] = {&task->operands, &task->results};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        id_vec joined = id_vec_copy(s->scratch, &saved);

        VEC_EACH (each, lists[i])
            VEC_PUSH(s->scratch, &joined, *each);
        *lists[i] = joined;
    }
    task->saved = saved.count;
}

static void add_block(struct scheduler *s, struct trace *trace, block_id id, bool as_trees)
{
    const struct block *block = ir_block(s->fn, id);
    const enum op terminator = ir_op(s->fn, block->terminator);

    if (id == s->fn->entry)
        VEC_PUSH(s->scratch, &trace->tasks,
                 (struct task){NO_ID, .results = s->plan->blocks[id].stack, .most_under = NO_ID,
                               .weight = block_weight(s->fn, id)});
    VEC_EACH (each, as_trees ? &s->tree_orders[id] : &block->body) {
        const enum op op = ir_op(s->fn, *each);

        if (op != IR_RESULT &&
            (op == IR_CALL || !s->optimising || home_of(s->plan, *each) != HOME_RECOMPUTED))
            add_task(s, trace, *each, id);
    }
    if (trace->has_goal && id == trace->goal.block)
        return;
    if (id != VEC_LAST(&trace->blocks) || (terminator != IR_GOTO && terminator != IR_UNREACHABLE))
        add_task(s, trace, block->terminator, id);
}

void list_tasks(struct scheduler *s, struct trace *trace, bool as_trees)
{
    uint32_t *ends = arena_reserve(s->scratch, trace->blocks.count, sizeof *ends);

    s->stamp++;
    trace->tasks.count = 0;
    for (uint32_t i = 0; i < trace->blocks.count; i++) {
        add_block(s, trace, trace->blocks.at[i], as_trees);
        ends[i] = trace->tasks.count;
    }
    struct ordering *effects = arena_reserve(s->scratch, trace->tasks.count, sizeof *effects);
    trace->tasks.count = 0;
    for (uint32_t i = 0; i < trace->blocks.count; i++) {
        while (trace->tasks.count < ends[i])
            find_predecessors(s, trace, effects, trace->tasks.count++);
        note_successors(s, trace, i);
    }
    for (uint32_t i = 0; summary_of(s->fn)->recursive && i < trace->tasks.count; i++) {
        struct task *task = &trace->tasks.at[i];

        if (task->instr == NO_ID || ir_op(s->fn, task->instr) != IR_CALL)
            continue;
        const struct function *callee = ir_callee(s->fn, ir_instr(s->fn, task->instr));
        if (summary_of(callee)->component == summary_of(s->fn)->component &&
            summary_of(callee)->returns)
            save_live_slots(s, task, i);
    }
}
