#include "schedule/liveness.h"

struct solver {
    const struct function_plan *plan;
    struct arena *arena;
    id_vec *live_in;
    value_id *written; /* by place: the last variable that it was found to write */
    id_vec work;
};

static void live_at_start(struct solver *solver, block_id block, value_id variable)
{
    id_vec *live = &solver->live_in[block];

    if (live->count > 0 && VEC_LAST(live) == variable)
        return;
    VEC_PUSH(solver->arena, live, variable);
    VEC_PUSH(solver->arena, &solver->work, block);
}

static void live_before_edge(struct solver *solver, uint32_t edge, value_id variable)
{
    const block_id from = solver->plan->edges.at[edge].from;

    if (solver->written[from] != variable)
        live_at_start(solver, from, variable);
}

static void spread(struct solver *solver, value_id variable)
{
    const struct function *fn = solver->plan->fn;

    while (solver->work.count > 0) {
        const block_id block = VEC_POP(&solver->work);
        const uint32_t first = solver->plan->blocks[block].first_edge;

        for (uint32_t edge = first; edge < first + ir_block(fn, block)->preds.count; edge++)
            if (solver->written[fn->blocks.count + edge] != variable)
                live_before_edge(solver, edge, variable);
    }
}

id_vec *solve_liveness(const struct function_plan *plan, const live_event_vec *events,
                       struct arena *arena)
{
    const uint32_t blocks = plan->fn->blocks.count;
    uint32_t *first = arena_filled(arena, plan->fn->instrs.count, NO_ID);
    uint32_t *next = arena_reserve(arena, events->count, sizeof *next);
    struct solver solver = {
        .plan = plan,
        .arena = arena,
        .live_in = ARENA_NEW(arena, id_vec, blocks),
        .written = arena_filled(arena, (size_t)blocks + plan->edges.count, NO_ID),
    };

    for (uint32_t i = 0; i < events->count; i++) {
        next[i] = first[events->at[i].variable];
        first[events->at[i].variable] = i;
    }
    for (value_id variable = 0; variable < plan->fn->instrs.count; variable++) {
        for (uint32_t i = first[variable]; i != NO_ID; i = next[i])
            if (events->at[i].writes)
                solver.written[events->at[i].place] = variable;
        for (uint32_t i = first[variable]; i != NO_ID; i = next[i]) {
            const uint32_t place = events->at[i].place;

            if (events->at[i].writes)
                continue;
            if (place < blocks)
                live_at_start(&solver, place, variable);
            else
                live_before_edge(&solver, place - blocks, variable);
        }
        spread(&solver, variable);
    }
    return solver.live_in;
}
