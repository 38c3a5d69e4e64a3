/* Spills are chosen one obstacle at a time, so a later one often makes an earlier one needless.
 * Once a function is planned, each value that left the stack is put back in turn, the dearest
 * first, and stays if the plan then meets no obstacle and costs less. Each try is a round, so there
 * are as many as a fixed amount of work allows. */
#include <string.h>

#include "schedule/scheduler.h"
#include "support/ranking.h"

enum {
    MOST_TRIES = 16,
    MOST_WORK = 6000,  /* instructions planned, for one function */
    WORK_PER_BYTE = 12 /* that a try may save */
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

/* Leaves the homes that cost less, but no code. */
static void try_putting_back(struct scheduler *s, value_id value, float *least)
{
    const struct arena_mark mark = arena_mark(s->scratch);
    struct function_code *code = s->plan->code;
    const uint32_t count = code->spills.count;
    const struct spill *spills = arena_copy(s->scratch, code->spills.at, count, sizeof *spills);
    const uint8_t *homes = arena_copy(s->scratch, s->plan->homes, s->fn->instrs.count, 1);
    const enum pop_policy popping = s->popping;
    const struct round_start start = start_round(s);

    put_back(s, value);
    plan_round(s);
    const float cost = s->dirty ? *least : plan_cost(s);
    if (cost < *least) {
        *least = cost;
    } else {
        for (code->spills.count = 0; code->spills.count < count; code->spills.count++)
            code->spills.at[code->spills.count] = spills[code->spills.count];
        memcpy(s->plan->homes, homes, s->fn->instrs.count);
        s->popping = popping;
    }
    drop_round(s, start);
    arena_release(s->scratch, mark);
}

bool revise_spills(struct scheduler *s)
{
    const uint32_t size = s->fn->instrs.count;
    ranked_vec values = {0};

    for (value_id value = 0; value < size; value++)
        if (s->spilled_in[value] != 0 && spill_cost(s, value) * WORK_PER_BYTE >= (float)size)
            VEC_PUSH(s->scratch, &values, (struct ranked){spill_cost(s, value), value, 0});
    if (values.count == 0 || size > MOST_WORK)
        return false;
    sort_ranked(&values);
    values.count = MIN_OF(values.count, MIN_OF(MOST_WORK / size, (uint32_t)MOST_TRIES));
    float least = plan_cost(s);

    s->may_rematerialise = s->may_split = false;
    s->revising = true;
    VEC_EACH (each, &values)
        try_putting_back(s, each->id, &least);
    s->revising = false;
    return true;
}
