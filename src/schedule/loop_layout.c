/* The layout at the header of an innermost loop. The way in suggests one, but the way round matters
 * more: so the loop is planned with each phi on top in turn. A* then looks for a layout and steps
 * that waste less on the likeliest way round. Whichever is cheapest for the whole loop and the way
 * in is kept. */
#include <float.h>
#include <string.h>

#include "analysis/loops.h"
#include "schedule/trip.h"
#include "support/text.h"

enum {
    MOST_INSTRUCTIONS = 100,
    MOST_TRIALS = 6,
    MOST_STACKS = 3000, /* that A* may make for one loop */
    LEAST_STACKS = 300, /* however large the unit */
    REPORT_STACKS = 200000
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

struct loop_search {
    struct scheduler *s;
    id_vec blocks;
    struct loop_problem loop;
    bool is_stated;
    id_vec best;
    float least;
    uint32_t waste; /* the least that a trial has wasted on the way round, if the loop is stated */
};

/* Leaves the loop unplanned again, but for the header's layout. Returns whether it is the best. */
static bool try_layout(struct loop_search *search, const id_vec *layout)
{
    struct scheduler *s = search->s;
    const id_vec *blocks = &search->blocks;
    const struct arena_mark mark = arena_mark(s->arena);
    struct block_plan *header = &s->plan->blocks[blocks->at[0]];
    float cost = 0;

    header->stack = *layout;
    s->trial = true;
    s->trial_failed = false;
    VEC_EACH (id, blocks)
        if (!s->trial_failed && !s->plan->blocks[*id].done)
            plan_block(s, *id);
    if (search->is_stated && !s->trial_failed)
        search->waste = MIN_OF(search->waste, measure_trip(s, &search->loop).waste);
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
    const bool is_best = !s->trial_failed && cost < search->least;

    s->trial = s->trial_failed = false;
    arena_release(s->arena, mark);
    if (is_best) {
        search->least = cost;
        search->best = *layout;
    }
    return is_best;
}

static void try_phis_on_top(struct loop_search *search)
{
    const struct scheduler *s = search->s;
    uint32_t trials = 0;

    for (uint32_t depth = 1; depth < MIN_OF(search->best.count, s->reach) && trials < MOST_TRIALS;
         depth++) {
        const uint32_t position = search->best.count - 1 - depth;
        const id_vec layout = id_vec_copy(s->scratch, &search->best);

        if (!is_phi_of(s->fn, layout.at[position], search->blocks.at[0]))
            continue;
        if (trials++ == 0 && !search->is_stated)
            try_layout(search, &search->best);
        layout.at[position] = VEC_LAST(&search->best);
        VEC_LAST(&layout) = search->best.at[position];
        try_layout(search, &layout);
    }
}

/* A round loses an operation if its result is pushed at each use from then on. */
static const struct trip *find_trip(const struct loop_search *search)
{
    struct scheduler *s = search->s;
    struct known_trip *known = s->trips[search->blocks.at[0]];
    const id_vec *symbols = &search->loop.symbols;
    const size_t size = symbols->count * sizeof *symbols->at;

    if (known->symbol_count != symbols->count || memcmp(known->symbols, symbols->at, size) != 0) {
        const struct arena_mark mark = arena_mark(s->scratch);
        const uint32_t budget = (uint32_t)(MOST_STACKS * s->plan->effort);

        known->trip = solve_problem(&search->loop.problem, search->waste,
                                    MAX_OF(budget, (uint32_t)LEAST_STACKS), s->scratch);
        known->symbol_count = symbols->count;
        memcpy(known->symbols, symbols->at, size);
        arena_release(s->scratch, mark);
    }
    return &known->trip;
}

static bool try_exact_trip(struct loop_search *search)
{
    struct scheduler *s = search->s;

    if (search->waste == UINT32_MAX)
        return false;
    const struct trip *trip = find_trip(search);
    if (trip->count == 0)
        return false;
    const id_vec layout = trip_layout(s, &search->loop, trip, &search->best);

    s->exact_header = search->blocks.at[0];
    return try_layout(search, &layout);
}

void improve_loop_layout(struct scheduler *s, block_id header)
{
    if (!s->searching || s->dirty || s->trial || block_weight(s->fn, header) < LEAST_WEIGHT)
        return;
    const struct arena_mark mark = arena_mark(s->scratch);
    struct loop_search search = {s, small_loop(s, header), .best = s->plan->blocks[header].stack,
                                 .least = FLT_MAX, .waste = UINT32_MAX};

    if (search.blocks.count > 0) {
        search.is_stated = settings_enable(s->fn->program->settings, "astar") &&
                           state_loop_problem(s, header, &search.loop);
        if (search.is_stated)
            try_layout(&search, &search.best);
        try_phis_on_top(&search);
        s->exact_header = try_exact_trip(&search) ? header : NO_ID;
        s->plan->blocks[header].stack = id_vec_copy(s->arena, &search.best);
    }
    arena_release(s->scratch, mark);
}

static void report_bound(struct scheduler *s, const struct loop_problem *loop)
{
    const struct trip_cost cost = measure_trip(s, loop);
    const struct trip best = solve_problem(&loop->problem, cost.waste, REPORT_STACKS, s->scratch);
    const double gas = (double)op_table[OP_DUP1].gas / loop->problem.prices[0].shuffle;

    text_printf(s->arena, &s->plan->bounds,
                "// f%u b%u: stack code of %.1f gas a trip; the optimum is %s%.1f\n", s->fn->id,
                loop->back_edge->to, gas * cost.all, best.is_settled ? "" : "at least ",
                gas * (cost.all - cost.waste + best.least));
}

void report_bounds(struct scheduler *s)
{
    VEC_EACH (id, &s->fn->order) {
        const struct arena_mark mark = arena_mark(s->scratch);
        struct loop_problem loop;

        if (loop_of(s->fn, *id) != *id || is_cold(s->fn, *id))
            continue;
        if (s->optimising && state_loop_problem(s, *id, &loop))
            report_bound(s, &loop);
        else
            text_printf(s->arena, &s->plan->bounds, "// f%u b%u: no bound\n", s->fn->id, *id);
        arena_release(s->scratch, mark);
    }
}
