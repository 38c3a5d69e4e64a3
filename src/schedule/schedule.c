/* Plans a function in rounds until one needs no new spill. */
#include <string.h>

#include "analysis/effects.h"
#include "analysis/loops.h"
#include "analysis/pressure.h"
#include "ir/dominators.h"
#include "schedule/trip.h"

enum {
    MOST_RELIEFS = 2,
    MOST_RELIEFS_FOR_NO_SLOT = 10,
    THOROUGH_SIZE = 1000 /* instructions in a unit */
};

static void list_edges(struct function_plan *plan)
{
    const struct function *fn = plan->fn;
    struct arena *arena = fn->program->arena;

    plan->blocks = ARENA_NEW(arena, struct block_plan, fn->blocks.count);
    VEC_EACH (id, &fn->order)
        plan->blocks[*id].edges_out = ARENA_NEW(arena, uint32_t, ir_block(fn, *id)->succs.count);
    VEC_EACH (id, &fn->order) {
        const id_vec *preds = &ir_block(fn, *id)->preds;

        plan->blocks[*id].first_edge = plan->edges.count;
        for (uint32_t i = 0; i < preds->count; i++) {
            const block_id from = preds->at[i];

            plan->blocks[from].edges_out[id_vec_find(&ir_block(fn, from)->succs, *id)] =
                plan->edges.count;
            VEC_PUSH(arena, &plan->edges,
                     (struct edge_plan){from, *id, i, .weight = edge_weight(fn, from, *id)});
        }
    }
}

/* An irreducible cycle has no one way in that could fix the height for the others. */
static bool fixes_height(const struct function *fn, block_id id)
{
    const struct block *block = ir_block(fn, id);
    bool fixes = ir_op(fn, block->terminator) == IR_LEAVE;

    VEC_EACH (succ, &block->succs)
        fixes |= ir_block(fn, *succ)->position <= block->position && !dominates(fn, *succ, id);
    VEC_EACH (each, &block->body)
        fixes |= may_recurse(fn, ir_instr(fn, *each));
    return fixes;
}

static void mark_fixed_heights(struct scheduler *s)
{
    id_vec work = {0};

    VEC_EACH (id, &s->fn->order)
        if (fixes_height(s->fn, *id))
            VEC_PUSH(s->scratch, &work, *id);
    while (work.count > 0) {
        const block_id id = VEC_POP(&work);

        if (s->plan->blocks[id].fixed_height)
            continue;
        s->plan->blocks[id].fixed_height = true;
        VEC_EACH (pred, &ir_block(s->fn, id)->preds)
            VEC_PUSH(s->scratch, &work, *pred);
    }
}

/* A call stands for its return label, and a jump through a table for the table. */
static void choose_homes(struct scheduler *s)
{
    s->plan->homes = ARENA_NEW(s->fn->program->arena, uint8_t, s->fn->instrs.count);
    for (value_id value = 0; value < s->fn->instrs.count; value++) {
        const struct instr *instr = ir_instr(s->fn, value);

        if (instr->op == IR_CALL || instr->op == IR_TABLE ||
            (s->optimising && is_always_pushed(s->fn, value)))
            s->plan->homes[value] = HOME_RECOMPUTED;
    }
}

static void enter_join(struct scheduler *s, block_id id)
{
    const struct block *block = ir_block(s->fn, id);
    struct block_plan *plan = &s->plan->blocks[id];

    for (uint32_t i = 0; i < block->preds.count; i++) {
        struct edge_plan *edge = edge_in(s->plan, id, i);
        const struct block_plan *from = &s->plan->blocks[edge->from];

        if (ir_block(s->fn, edge->from)->position >= block->position)
            continue;
        plan_edge(s, edge);
        if (edge->cost > 0 && s->searching && !s->dirty && !s->trial_failed &&
            !(s->trial && loop_of(s->fn, id) == id))
            replan_toward(s, edge);
        uint32_t height = from->below + from->stack_out.count;
        VEC_EACH (step, &edge->steps)
            height += (uint32_t)step_effect(s->plans, s->fn, *step);
        if (!s->dirty)
            plan->below = MAX_OF(plan->below, height - plan->stack.count);
    }
}

void plan_block(struct scheduler *s, block_id id)
{
    const struct block *block = ir_block(s->fn, id);
    struct block_plan *plan = &s->plan->blocks[id];

    plan->below = 0;
    if (id == s->fn->entry) {
        const struct function_code *code = s->plan->code;

        VEC_EACH (entry, &code->entry_stack)
            VEC_PUSH(s->arena, &plan->stack,
                     *entry == ENTRY_RETURN_ADDRESS ? code->return_address
                                                    : s->fn->params.at[*entry]);
    } else if (block->preds.count == 1 && block->phis.count == 0 && !takes_any_stack(s, id)) {
        plan->stack = id_vec_copy(s->arena, &s->plan->blocks[block->preds.at[0]].stack_out);
        plan->below = s->plan->blocks[block->preds.at[0]].below;
    } else {
        if (!plan->has_layout)
            choose_layout(s, id);
        if (loop_of(s->fn, id) == id)
            improve_loop_layout(s, id);
        enter_join(s, id);
    }
    plan_trace(s, id);
}

void plan_round(struct scheduler *s)
{
    s->round++;
    s->dirty = s->pops_sooner = false;
    VEC_EACH (id, &s->fn->order) {
        struct block_plan *block = &s->plan->blocks[*id];

        block->done = block->has_layout = false;
        block->stack = (id_vec){0};
        block->resume = NO_ID;
    }
    VEC_EACH (edge, &s->plan->edges)
        clear_edge(edge);
    VEC_EACH (id, &s->fn->order)
        if (!s->plan->blocks[*id].done && !(s->dirty && s->revising))
            plan_block(s, *id);
    if (s->dirty)
        return;
    measure_heights(s->plans, s->plan);
    if (s->plan->code->total_height > EVM_STACK_LIMIT && !pop_sooner(s, POP_EAGERLY))
        trap_raise(s->arena->trap, FAULT_INPUT,
                   "%s: %s: a call passes more words than the stack's limit of %d",
                   s->fn->program->unit->path, s->fn->program->unit->contract, EVM_STACK_LIMIT);
}

struct round_start start_round(const struct scheduler *s)
{
    const struct function_code *code = s->plan->code;

    return (struct round_start){arena_mark(s->arena), code->spills.capacity + code->calls.capacity};
}

/* The code stays if something that lasts was allocated among it. */
void drop_round(struct scheduler *s, struct round_start start)
{
    if (start_round(s).room == start.room)
        arena_release(s->arena, start.mark);
}

static void plan_rounds(struct scheduler *s)
{
    do {
        const struct round_start start = start_round(s);

        plan_round(s);
        if (s->needs_relief && s->may_split)
            find_split_points(s);
        if (s->dirty)
            drop_round(s, start);
    } while (s->dirty && !s->needs_relief);
}

/* In the deepest frame of a recursion, a dead word may be one more than the stack has room for. */
static enum pop_policy first_pop_policy(const struct function *fn)
{
    const bool as_input =
        !may_extend_live_ranges(fn, GROW_LOCALLY) || fn->program->settings->level == LEVEL_O0;

    return summary_of(fn)->under_recursion && as_input ? POP_EAGERLY : POP_LAZILY;
}

static struct relief *new_relief(const struct function *fn)
{
    struct arena *arena = fn->program->arena;
    const uint32_t count = fn->instrs.count;
    const struct relief relief = {count, ARENA_NEW(arena, struct point, count),
                                  ARENA_NEW(arena, bool, count)};

    for (value_id value = 0; value < count; value++)
        relief.split_points[value].block = NO_ID;
    return arena_copy(arena, &relief, 1, sizeof relief);
}

static struct known_trip **new_trips(const struct function *fn)
{
    struct known_trip **trips =
        ARENA_NEW(fn->program->scratch, struct known_trip *, fn->blocks.count);

    VEC_EACH (id, &fn->order)
        if (loop_of(fn, *id) == *id)
            trips[*id] = ARENA_NEW(fn->program->scratch, struct known_trip, 1);
    return trips;
}

/* A slot that would relocate the unit is worth another try, with all the effort. */
static bool starts_over(const struct scheduler *s)
{
    struct function_plan *plan = s->plan;

    if (!plan->slots_are_dear || plan->code->spills.count == 0 || !s->searching ||
        plan->effort >= 1)
        return false;
    plan->effort = 1;
    plan->reliefs = plan->splits = 0;
    return true;
}

bool schedule_function(struct function_plan *plans, struct function_plan *plan, bool slots_are_dear)
{
    struct function *fn = plan->fn;
    const struct settings *settings = fn->program->settings;
    const bool may_ask = settings->level != LEVEL_O0 && may_extend_live_ranges(fn, GROW_LOCALLY) &&
                         plan->reliefs < (slots_are_dear ? MOST_RELIEFS_FOR_NO_SLOT : MOST_RELIEFS);
    struct arena *scratch = fn->program->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    struct scheduler s = {
        .fn = fn,
        .plan = plan,
        .plans = plans,
        .arena = fn->program->arena,
        .scratch = scratch,
        .reach = settings->reach,
        .popping = first_pop_policy(fn),
        .optimising = settings->level != LEVEL_O0,
        .searching = settings->level != LEVEL_O0 && settings_enable(settings, "search"),
        .weighing = settings_enable(settings, "weights"),
        .may_rematerialise = may_ask && settings_enable(settings, "rematerialise"),
        .may_split = may_ask && slots_are_dear && settings_enable(settings, "split-live-ranges"),
        .is_clear = find_blocks_clear_of_recursion(fn),
        .trips = new_trips(fn),
        .exact_header = NO_ID,
        .relief = new_relief(fn),
        .spilled_in = ARENA_NEW(scratch, uint32_t, fn->instrs.count),
        .values = ARENA_NEW(scratch, struct trace_value, fn->instrs.count),
        .highest_word = ARENA_NEW(scratch, uint32_t, fn->instrs.count),
        .tags = ARENA_NEW(scratch, uint32_t, fn->instrs.count),
    };

    plan->slots_are_dear = slots_are_dear;
    plan->code->spills.count = 0;
    mark_fixed_heights(&s);
    choose_homes(&s);
    find_live_values(&s);
    if (s.searching)
        find_tree_orders(&s);
    plan_rounds(&s);
    if (!s.needs_relief && s.searching && s.weighing && !slots_are_dear)
        revise_spills(&s);
    if (!s.needs_relief && settings->dump != NULL && strcmp(settings->dump, "astar") == 0)
        report_bounds(&s);
    fn->analyses.relief = s.relief;
    plan->reliefs += s.needs_relief;
    arena_release(scratch, mark);
    return !s.needs_relief && !starts_over(&s);
}

static void mark_calls_in_loops(struct function_plan *plans, const struct function_plan *caller)
{
    const struct function *fn = caller->fn;

    VEC_EACH (id, &fn->order)
        VEC_EACH (each, &ir_block(fn, *id)->body)
            if (ir_op(fn, *each) == IR_CALL && repeats(caller, *id))
                plans[ir_callee(fn, ir_instr(fn, *each))->id].is_called_in_loop = true;
}

/* The last of the searches' gain takes most of their time, so only a small unit gets it all. */
static float affordable_effort(const struct program *program)
{
    uint32_t size = 0;

    VEC_EACH (id, &program->bottom_up)
        size += program->functions.at[*id]->instrs.count;
    return MIN_OF((float)THOROUGH_SIZE / (float)size, 1);
}

struct function_plan *start_plans(struct program *program, struct code *code)
{
    struct function_plan *plans =
        ARENA_NEW(program->arena, struct function_plan, program->functions.count);
    const float effort = affordable_effort(program);

    code->functions = ARENA_NEW(program->arena, struct function_code, program->functions.count);
    VEC_EACH (id, &program->bottom_up) {
        struct function_plan *plan = &plans[*id];

        *plan = (struct function_plan){
            .fn = program->functions.at[*id], .code = &code->functions[*id], .effort = effort};
        choose_convention(plan->fn, plan->code);
        plan->first_clone = plan->fn->instrs.count;
        list_edges(plan);
    }
    for (uint32_t i = program->bottom_up.count; i-- > 0;)
        mark_calls_in_loops(plans, &plans[program->bottom_up.at[i]]);
    return plans;
}
