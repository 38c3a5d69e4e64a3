/* The layout at the header of an innermost loop. The way in suggests one, but the way round matters
 * more: so the loop is planned with each phi on top in turn, and the cheapest layout is kept. */
#include <float.h>

#include "analysis/loops.h"
#include "schedule/scheduler.h"

enum {
    MOST_INSTRUCTIONS = 100,
    MOST_TRIALS = 6
};

static const float LEAST_WEIGHT = 2;

/* The loop's blocks in order; none if it is large or holds another loop. */
static id_vec small_loop(struct scheduler *s, block_id header)
{
    const struct function *fn = s->fn;
    id_vec blocks = {0};
    uint32_t size = 0;

    VEC_PUSH(s->scratch, &blocks, header);
    for (uint32_t next = 0; next < blocks.count; next++) {
        const struct block *block = ir_block(fn, blocks.at[next]);

        size += block->body.count + 1;
        if (size > MOST_INSTRUCTIONS || loop_of(fn, blocks.at[next]) != header)
            return (id_vec){0};
        VEC_EACH (succ, &block->succs) {
            uint32_t place = blocks.count;

            if (!loop_holds(fn, header, *succ) || id_vec_find(&blocks, *succ) != NO_ID)
                continue;
            while (place > next + 1 &&
                   ir_block(fn, blocks.at[place - 1])->position > ir_block(fn, *succ)->position)
                place--;
            id_vec_insert(s->scratch, &blocks, place, *succ);
        }
    }
    return blocks;
}

/* Leaves the loop unplanned again, but for the header's layout. */
static float try_layout(struct scheduler *s, const id_vec *blocks, const id_vec *layout)
{
    const struct arena_mark mark = arena_mark(s->arena);
    struct block_plan *header = &s->plan->blocks[blocks->at[0]];
    float cost = 0;

    header->stack = *layout;
    s->trial = true;
    s->trial_failed = false;
    VEC_EACH (id, blocks)
        if (!s->trial_failed && !s->plan->blocks[*id].done)
            plan_block(s, *id);
    VEC_EACH (id, blocks) {
        struct block_plan *block = &s->plan->blocks[*id];

        if (!s->trial_failed)
            cost += steps_cost(s, block->steps.at, block->steps.count, block_weight(s->fn, *id));
        for (uint32_t i = 0; i < ir_block(s->fn, *id)->preds.count; i++)
            cost += edge_in(s->plan, *id, i)->cost;
        block->done = false;
        block->has_layout = block == header;
    }
    VEC_EACH (id, blocks)
        for (uint32_t i = 0; i < ir_block(s->fn, *id)->succs.count; i++)
            clear_edge(edge_out(s->plan, *id, i));
    cost = s->trial_failed ? FLT_MAX : cost;
    s->trial = s->trial_failed = false;
    arena_release(s->arena, mark);
    return cost;
}

void improve_loop_layout(struct scheduler *s, block_id header)
{
    if (!s->searching || s->dirty || s->trial || block_weight(s->fn, header) < LEAST_WEIGHT)
        return;
    const struct arena_mark mark = arena_mark(s->scratch);
    const id_vec blocks = small_loop(s, header);
    id_vec best = id_vec_copy(s->arena, &s->plan->blocks[header].stack);
    float least = FLT_MAX;
    uint32_t trials = 0;

    for (uint32_t depth = 1;
         blocks.count > 0 && depth < MIN_OF(best.count, s->reach) && trials < MOST_TRIALS;
         depth++) {
        const uint32_t position = best.count - 1 - depth;
        id_vec layout = id_vec_copy(s->scratch, &best);

        if (!is_phi_of(s->fn, best.at[position], header))
            continue;
        if (trials++ == 0)
            least = try_layout(s, &blocks, &layout);
        layout.at[position] = VEC_LAST(&best);
        VEC_LAST(&layout) = best.at[position];
        const float cost = try_layout(s, &blocks, &layout);
        if (cost < least) {
            least = cost;
            best.at[position] = layout.at[position];
            VEC_LAST(&best) = VEC_LAST(&layout);
        }
    }
    s->plan->blocks[header].stack = best;
    arena_release(s->scratch, mark);
}
