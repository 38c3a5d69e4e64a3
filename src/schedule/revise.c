/* Spills are chosen one obstacle at a time, so a later one often makes an earlier one needless.
 * Once a function is planned, each value that left the stack is put back in turn, the dearest
 * first, and stays if the plan then meets no obstacle and costs less. Each try is a round, so they
 * end after a few failures, or a fixed amount of work. */
#include <string.h>

#include "schedule/scheduler.h"
#include "support/ranking.h"

enum {
    MOST_FAILURES = 6, /* in a row */
    MOST_WORK = 12000, /* instructions planned, for one function */
    WORK_PER_BYTE = 24 /* that a try may save */
};

static float plan_cost(const struct scheduler *s)
{
    float cost = 0;

    VEC_EACH (id, &s->fn->order) {
        const step_vec *steps = &s->plan->blocks[*id].steps;

        cost += steps_cost(s, steps->at, steps->count, block_weight(s->fn, *id));
    }
    VEC_EACH (edge, &s->plan->edges)
        cost += edge->cost;
    return cost;
}

static void put_back(struct scheduler *s, value_id value)
{
    struct function_code *code = s->plan->code;
    uint32_t kept = 0;

    VEC_EACH (spill, &code->spills)
        if (spill->value != value)
            code->spills.at[kept++] = *spill;
    code->spills.count = kept;
    s->plan->homes[value] = HOME_STACK;
}

/* All that a round changes. The steps and stacks themselves stay where they are. */
struct saved_plan {
    const struct block_plan *blocks;
    const struct edge_plan *edges;
    const uint8_t *homes;
    const struct spill *spills;
    uint32_t spill_count;
    enum pop_policy popping;
};

static struct saved_plan save_plan(const struct scheduler *s)
{
    const struct function_plan *plan = s->plan;
    const uint32_t spills = plan->code->spills.count;

    return (struct saved_plan){
        arena_copy(s->scratch, plan->blocks, s->fn->blocks.count, sizeof *plan->blocks),
        arena_copy(s->scratch, plan->edges.at, plan->edges.count, sizeof *plan->edges.at),
        arena_copy(s->scratch, plan->homes, s->fn->instrs.count, 1),
        arena_copy(s->scratch, plan->code->spills.at, spills, sizeof *plan->code->spills.at),
        spills,
        s->popping,
    };
}

static void restore_plan(struct scheduler *s, const struct saved_plan *saved)
{
    struct function_plan *plan = s->plan;

    memcpy(plan->blocks, saved->blocks, s->fn->blocks.count * sizeof *plan->blocks);
    for (uint32_t i = 0; i < plan->edges.count; i++)
        plan->edges.at[i] = saved->edges[i];
    memcpy(plan->homes, saved->homes, s->fn->instrs.count);
    plan->code->spills.count = saved->spill_count;
    for (uint32_t i = 0; i < saved->spill_count; i++)
        plan->code->spills.at[i] = saved->spills[i];
    s->popping = saved->popping;
    s->dirty = false;
}

/* Leaves the plan that costs less, and returns whether that is the new one. */
static bool try_putting_back(struct scheduler *s, value_id value)
{
    const struct arena_mark mark = arena_mark(s->scratch);
    const struct saved_plan saved = save_plan(s);
    const float cost = plan_cost(s);
    const struct round_start start = start_round(s);

    put_back(s, value);
    plan_round(s);
    const bool is_better = !s->dirty && plan_cost(s) < cost;

    if (!is_better) {
        restore_plan(s, &saved);
        drop_round(s, start);
    }
    arena_release(s->scratch, mark);
    return is_better;
}

void revise_spills(struct scheduler *s)
{
    const uint32_t size = s->fn->instrs.count;
    ranked_vec values = {0};
    uint32_t failures = 0;

    for (value_id value = 0; value < size; value++)
        if (s->spilled_in[value] != 0 && spill_cost(s, value) * WORK_PER_BYTE >= (float)size)
            VEC_PUSH(s->scratch, &values, (struct ranked){spill_cost(s, value), value, 0});
    if (values.count == 0)
        return;
    sort_ranked(&values);
    values.count = MIN_OF(values.count, MOST_WORK / size);
    s->may_rematerialise = s->may_split = false;
    s->revising = true;
    for (uint32_t i = 0; i < values.count && failures < MOST_FAILURES; i++)
        failures = try_putting_back(s, values.at[i].id) ? 0 : failures + 1;
    s->revising = false;
    measure_heights(s->plans, s->plan);
}
