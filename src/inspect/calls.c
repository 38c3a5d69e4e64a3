#include "inspect/calls.h"

#include "map/webs.h"

static int compare_sites(const void *left, const void *right)
{
    const struct site *a = left;
    const struct site *b = right;

    if (a->pc != b->pc)
        return ORDER_OF(a->pc, b->pc);
    return ORDER_OF(a->caller, b->caller);
}

struct call_graph build_call_graph(const struct map_unit *unit, struct arena *arena)
{
    struct call_graph graph = {
        .arena = arena,
        .callers = ARENA_NEW(arena, id_vec, unit->functions.count),
        .marks = ARENA_NEW(arena, uint32_t, unit->functions.count),
    };

    VEC_EACH (function, &unit->functions)
        VEC_EACH (call, &function->calls)
            VEC_PUSH(arena, &graph.sites,
                     (struct site){call->pc, function->id, call->callee, call->halts});
    VEC_SORT(&graph.sites, compare_sites);
    for (uint32_t i = 0; i < graph.sites.count; i++)
        VEC_PUSH(arena, &graph.callers[graph.sites.at[i].callee], i);
    return graph;
}

static void mark(struct call_graph *graph, uint32_t function)
{
    if (graph->marks[function] != graph->round)
        VEC_PUSH(graph->arena, &graph->marked, function);
    graph->marks[function] = graph->round;
}

void mark_callers(struct call_graph *graph, const id_vec *functions, bool returning)
{
    graph->round++;
    graph->marked.count = 0;
    VEC_EACH (function, functions)
        mark(graph, *function);
    for (uint32_t next = 0; next < graph->marked.count; next++) {
        const id_vec *callers = &graph->callers[graph->marked.at[next]];

        VEC_EACH (index, callers)
            if (!returning || !graph->sites.at[*index].halts)
                mark(graph, graph->sites.at[*index].caller);
    }
}

void find_awaited_calls(const struct call_graph *graph, const struct map_value *value,
                        id_vec *sites)
{
    const struct site *all = graph->sites.at;

    VEC_EACH (span, &value->live) {
        uint32_t i = span->begin == 0
                         ? 0
                         : count_up_to(all, graph->sites.count, sizeof *all, span->begin - 1);

        for (; i < graph->sites.count && all[i].pc < span->end; i++)
            if (!all[i].halts)
                VEC_PUSH(graph->arena, sites, i);
    }
}

void find_marked_calls(const struct call_graph *graph, const struct map_value *value, id_vec *sites)
{
    uint32_t kept = sites->count;

    find_awaited_calls(graph, value, sites);
    for (uint32_t i = kept; i < sites->count; i++)
        if (graph->marks[graph->sites.at[sites->at[i]].callee] == graph->round)
            sites->at[kept++] = sites->at[i];
    sites->count = kept;
}

/* Functions mostly follow each other in the code, so joining at once keeps an extent short. */
static void extend(span_vec *extent, const span_vec *code, struct arena *arena)
{
    VEC_EACH (span, code)
        if (extent->count > 0 && VEC_LAST(extent).end == span->begin)
            VEC_LAST(extent).end = span->end;
        else
            VEC_PUSH(arena, extent, *span);
}

span_vec *find_extents(struct call_graph *graph, const struct map_unit *unit, const bool *wanted)
{
    span_vec *extents = ARENA_NEW(graph->arena, span_vec, unit->functions.count);

    for (uint32_t id = 0; id < unit->functions.count; id++) {
        mark_callers(graph, &(id_vec){&id, 1, 1}, true);
        VEC_EACH (caller, &graph->marked)
            if (wanted[*caller])
                extend(&extents[*caller], &unit->functions.at[id].code, graph->arena);
    }
    for (uint32_t id = 0; id < unit->functions.count; id++)
        merge_spans(&extents[id]);
    return extents;
}
