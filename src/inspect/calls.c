#include "inspect/calls.h"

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
        VEC_PUSH(graph->arena, &graph->waiting, function);
    graph->marks[function] = graph->round;
}

void mark_callers(struct call_graph *graph, const id_vec *functions, bool returning)
{
    graph->round++;
    VEC_EACH (function, functions)
        mark(graph, *function);
    while (graph->waiting.count > 0) {
        const id_vec *callers = &graph->callers[VEC_POP(&graph->waiting)];

        VEC_EACH (index, callers)
            if (!returning || !graph->sites.at[*index].halts)
                mark(graph, graph->sites.at[*index].caller);
    }
}

void find_marked_calls(const struct call_graph *graph, const struct map_value *value, id_vec *sites)
{
    const struct site *all = graph->sites.at;

    VEC_EACH (span, &value->live) {
        uint32_t i = span->begin == 0
                         ? 0
                         : count_up_to(all, graph->sites.count, sizeof *all, span->begin - 1);

        for (; i < graph->sites.count && all[i].pc < span->end; i++)
            if (!all[i].halts && graph->marks[all[i].callee] == graph->round)
                VEC_PUSH(graph->arena, sites, i);
    }
}
