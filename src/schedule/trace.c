/* A trace is a block and its likeliest successors, for as long as each has no other predecessor.
 * Checked code is mostly tiny blocks, so a search that saw one at a time could plan nothing ahead.
 */
#include <float.h>

#include "analysis/dispatch.h"
#include "analysis/frequency.h"
#include "analysis/loops.h"
#include "schedule/trip.h"

/* The beam's width, by what one gas is worth in a trace. */
enum {
    LOOP_WIDTH = 48, /* loops run far more often than their estimates allow for */
    HOT_WIDTH = 24,
    WARM_WIDTH = 8,
    LEAST_WARM_WIDTH = 4, /* however large the unit */
    COLD_WIDTH = 2,
    SECOND_ORDER_PERCENT = 67 /* of that width, for the source's order of the same trace */
};

static const float LOOP_WEIGHT = 0.25F;
static const float HOT_WEIGHT = 4;
static const float WARM_WEIGHT = 0.05F;
static const float TOLERATED_SWAPS = 3; /* at the least effort, before a second order is tried */

static block_id next_on_trace(const struct function *fn, block_id id)
{
    const struct block *block = ir_block(fn, id);
    uint32_t best = NO_ID;

    for (uint32_t i = 0; block->succs.count <= 2 && i < block->succs.count; i++) {
        const struct block *succ = ir_block(fn, block->succs.at[i]);

        /* A test of the selector must push its own constant. */
        if (succ->position <= block->position || compares_selector(fn, block->succs.at[i]))
            return NO_ID;
        if (succ->preds.count == 1 && loop_of(fn, block->succs.at[i]) == loop_of(fn, id) &&
            is_cold(fn, block->succs.at[i]) == is_cold(fn, id) &&
            (best == NO_ID || edge_probability(fn, id, i) >= edge_probability(fn, id, best)))
            best = i;
    }
    return best == NO_ID ? NO_ID : block->succs.at[best];
}

static bool survives(struct scheduler *s, value_id value, const struct edge_plan *edge,
                     const id_vec *target)
{
    if (is_stack_value(s, value))
        return id_vec_find(target, value) != NO_ID;
    return !is_phi_of(s->fn, value, edge->to);
}

/* A branch's edge can do its work before the branch if the other edge loses nothing by that. */
static bool may_hoist(struct scheduler *s, const struct edge_plan *edge)
{
    const struct edge_plan *other =
        edge_out(s->plan, edge->from, edge_out(s->plan, edge->from, 0) == edge);
    const id_vec target = goal_target(s, s->scratch, (struct goal){edge, edge->from, NO_ID});
    bool may = s->optimising && edge->weight >= other->weight;

    VEC_EACH (live, &s->plan->blocks[other->to].live_in)
        may = may && survives(s, *live, edge, &target);
    VEC_EACH (phi, &ir_block(s->fn, other->to)->phis)
        may = may && survives(s, edge_input(s->fn, other, *phi), edge, &target);
    return may;
}

static void set_goal(struct scheduler *s, struct trace *trace, const struct edge_plan *edge)
{
    const block_id last = VEC_LAST(&trace->blocks);
    const struct instr *terminator = ir_terminator(s->fn, last);

    trace->has_goal = true;
    trace->goal =
        (struct goal){edge, last, terminator->op == IR_BRANCH ? terminator->args[0] : NO_ID};
}

static void find_goal(struct scheduler *s, struct trace *trace)
{
    const block_id last = VEC_LAST(&trace->blocks);
    const enum op terminator = ir_terminator(s->fn, last)->op;

    if (terminator == IR_LEAVE)
        set_goal(s, trace, NULL);
    for (uint32_t i = 0; !trace->has_goal && i < ir_block(s->fn, last)->succs.count; i++) {
        const struct edge_plan *edge = edge_out(s->plan, last, i);

        if (s->plan->blocks[edge->to].has_layout && ir_block(s->fn, edge->to)->preds.count > 1 &&
            (terminator == IR_GOTO || (terminator == IR_BRANCH && may_hoist(s, edge))))
            set_goal(s, trace, edge);
    }
}

static uint32_t narrowed(const struct scheduler *s, uint32_t width)
{
    return MAX_OF((uint32_t)((float)width * s->plan->effort), (uint32_t)LEAST_WARM_WIDTH);
}

static uint32_t beam_width(const struct scheduler *s, const struct trace *trace)
{
    const float weight = block_weight(s->fn, trace->blocks.at[0]);

    if (!s->searching)
        return 1;
    /* A function that spills is planned too many times for the widest. */
    if (weight >= LOOP_WEIGHT && repeats(s->plan, trace->blocks.at[0]) && !s->trial &&
        s->plan->code->spills.count == 0)
        return narrowed(s, LOOP_WIDTH);
    if (weight >= HOT_WEIGHT && !s->trial)
        return narrowed(s, HOT_WIDTH);
    return weight >= WARM_WEIGHT ? narrowed(s, WARM_WIDTH) : COLD_WIDTH;
}

static bool has_other_order(const struct scheduler *s, const struct trace *trace)
{
    VEC_EACH (id, &trace->blocks) {
        const id_vec *trees = &s->tree_orders[*id];
        uint32_t next = 0;

        VEC_EACH (each, &ir_block(s->fn, *id)->body)
            if (trees->at != ir_block(s->fn, *id)->body.at && ir_op(s->fn, *each) != IR_RESULT &&
                trees->at[next++] != *each)
                return true;
    }
    return false;
}

/* Leaves the tasks of the better order listed. */
static float search_orders(struct scheduler *s, struct trace *trace, step_vec *steps)
{
    trace->must_pop =
        !may_float(s, trace->blocks.at[0]) || loop_of(s->fn, trace->blocks.at[0]) != NO_ID;
    trace->width = beam_width(s, trace);
    if (trace->has_goal)
        trace->target = goal_target(s, s->scratch, trace->goal);
    list_tasks(s, trace, s->searching);
    const float cost = search_trace(s, trace, steps);
    const float tolerated = TOLERATED_SWAPS * (1 - s->plan->effort) *
                            shuffle_cost(block_weight(s->fn, trace->blocks.at[0]));
    if (!s->searching || s->dirty || cost <= tolerated || cost == FLT_MAX ||
        trace->width <= COLD_WIDTH || !has_other_order(s, trace))
        return cost;
    struct trace other = *trace;
    step_vec other_steps = {0};
    other.tasks.capacity = 0;
    other.optional = true;
    other.width = trace->width * SECOND_ORDER_PERCENT / 100;
    list_tasks(s, &other, false);
    const float other_cost = search_trace(s, &other, &other_steps);
    if (other_cost >= cost)
        return cost;
    *trace = other;
    *steps = other_steps;
    return other_cost;
}

static void open_block(struct scheduler *s, block_id id, const struct walk *walk)
{
    if (s->may_split)
        s->plan->blocks[id].stack_in = id_vec_copy(s->arena, &walk->stack);
}

static void close_block(struct scheduler *s, block_id id, struct walk *walk)
{
    struct block_plan *plan = &s->plan->blocks[id];

    plan->done = true;
    plan->steps = keep_steps(s, &walk->steps);
    plan->stack_out = id_vec_copy(s->arena, &walk->stack);
    walk->steps.count = 0;
}

/* Deals the steps out to their blocks. */
static void adopt(struct scheduler *s, const struct trace *trace, const step_vec *steps)
{
    struct walk walk = {.stack = id_vec_copy(s->scratch, &trace->stack)};
    block_id resume = trace->blocks.at[0];
    uint32_t at = 0;

    open_block(s, resume, &walk);
    VEC_EACH (step, steps) {
        const block_id id = trace->blocks.at[at];

        if (step->kind == STEP_RUN && step->arg == NO_ID) {
            walk.stack = id_vec_copy(s->scratch, &trace->tasks.at[step->source].results);
            open_block(s, id, &walk);
        } else {
            run_step(s, &walk, *step);
        }
        if (step->kind != STEP_RUN || step->arg != ir_block(s->fn, id)->terminator ||
            at + 1 == trace->blocks.count)
            continue;
        close_block(s, id, &walk);
        struct block_plan *next = &s->plan->blocks[trace->blocks.at[++at]];
        next->stack = s->plan->blocks[id].stack_out;
        next->below = trace->below;
        open_block(s, trace->blocks.at[at], &walk);
        resume = trace->tasks.at[step->source].barrier ? trace->blocks.at[at] : resume;
    }
    const block_id last = VEC_LAST(&trace->blocks);
    if (trace->has_goal && ir_terminator(s->fn, last)->op != IR_GOTO) {
        VEC_PUSH(s->scratch, &walk.steps,
                 (struct step){.kind = STEP_RUN, .arg = ir_block(s->fn, last)->terminator});
        walk.stack.count -= walk.stack.count > 0;
    }
    close_block(s, last, &walk);
    s->plan->blocks[last].resume = resume;
    for (uint32_t i = 0; i < ir_block(s->fn, last)->succs.count; i++) {
        struct edge_plan *edge = edge_out(s->plan, last, i);

        edge->hoisted = trace->has_goal && trace->goal.edge == edge;
    }
}

/* The search takes each value to be on the stack once; other copies, and constants, are dead. */
struct trace start_trace(struct scheduler *s, block_id head)
{
    struct block_plan *plan = &s->plan->blocks[head];
    const uint32_t seen = fresh_tag(s);

    forget_spilled(s, &plan->stack);
    struct trace trace = {.below = plan->below};
    if (head != s->fn->entry)
        trace.stack = id_vec_copy(s->scratch, &plan->stack);
    for (uint32_t i = trace.stack.count; i-- > 0;) {
        const value_id value = trace.stack.at[i];

        if (ir_is_constant(value) || s->tags[value] == seen)
            trace.stack.at[i] = NO_ID;
        else
            s->tags[value] = seen;
    }
    for (block_id id = head; id != NO_ID; id = next_on_trace(s->fn, id))
        VEC_PUSH(s->scratch, &trace.blocks, id);
    return trace;
}

/* Whether A* has the steps for the trace that starts here, and they are in reach. */
static bool follow_trip(struct scheduler *s, block_id head, struct trace *trace, step_vec *steps)
{
    const bool is_chosen = s->exact_header == head && !s->dirty;
    struct loop_problem loop;

    s->exact_header = NO_ID;
    if (!is_chosen || !state_loop_problem(s, head, &loop) ||
        !trip_steps(s, &loop, &s->trips[head]->trip, steps))
        return false;
    *trace = loop.trace;
    return true;
}

void plan_trace(struct scheduler *s, block_id head)
{
    const struct arena_mark mark = arena_mark(s->scratch);
    struct trace trace = start_trace(s, head);
    step_vec steps = {0};

    find_goal(s, &trace);
    trace.optional = s->trial;
    if (!follow_trip(s, head, &trace, &steps) && search_orders(s, &trace, &steps) == FLT_MAX &&
        s->trial) {
        s->trial_failed = true;
        arena_release(s->scratch, mark);
        return;
    }
    adopt(s, &trace, &steps);
    VEC_EACH (id, &trace.blocks)
        for (uint32_t i = 0; i < ir_block(s->fn, *id)->succs.count; i++) {
            struct edge_plan *edge = edge_out(s->plan, *id, i);

            if (ir_block(s->fn, edge->to)->position <= ir_block(s->fn, *id)->position)
                plan_edge(s, edge);
        }
    arena_release(s->scratch, mark);
}

static float blocks_cost(const struct scheduler *s, const struct trace *trace)
{
    float cost = 0;

    VEC_EACH (id, &trace->blocks) {
        const step_vec *steps = &s->plan->blocks[*id].steps;

        cost += steps_cost(s, steps->at, steps->count, block_weight(s->fn, *id));
    }
    return cost;
}

static float trace_cost(const struct scheduler *s, const struct trace *trace, const step_vec *steps)
{
    float cost = 0;
    uint32_t at = 0;

    VEC_EACH (step, steps) {
        const block_id id = trace->blocks.at[at];

        cost += step_cost(s, *step, block_weight(s->fn, id));
        at += step->kind == STEP_RUN && step->arg == ir_block(s->fn, id)->terminator &&
              at + 1 < trace->blocks.count;
    }
    return cost;
}

/* Now that the join has its layout, the end of the trace before it may find a cheaper way there. */
void replan_toward(struct scheduler *s, struct edge_plan *edge)
{
    const struct block *from = ir_block(s->fn, edge->from);
    const block_id resume = s->plan->blocks[edge->from].resume;

    if (resume == NO_ID || from->succs.count > 2 || compares_selector(s->fn, edge->from) ||
        (from->succs.count == 2 &&
         !takes_any_stack(s, from->succs.at[from->succs.at[0] == edge->to])))
        return;
    const struct arena_mark mark = arena_mark(s->scratch);
    struct trace trace = start_trace(s, resume);
    step_vec steps = {0};
    trace.optional = true;
    set_goal(s, &trace, edge);
    if (search_orders(s, &trace, &steps) < FLT_MAX &&
        trace_cost(s, &trace, &steps) < blocks_cost(s, &trace) + edge->cost) {
        adopt(s, &trace, &steps);
        plan_edge(s, edge);
    }
    arena_release(s->scratch, mark);
}
