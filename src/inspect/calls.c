/* A walk up from a function may meet the whole graph, and there is one for each slot. But a caller
 * ranks above its callee, so the walk can stop at the rank of the highest function that is asked
 * about. */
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

/* Kahn's topological sort, from the leaves. */
static void rank_functions(struct call_graph *graph, uint32_t count)
{
    uint32_t *unranked_calls = ARENA_NEW(graph->arena, uint32_t, count);
    id_vec ranked = {0};

    VEC_EACH (site, &graph->sites)
        unranked_calls[site->caller]++;
    for (uint32_t id = 0; id < count; id++) {
        graph->ranks[id] = unranked_calls[id] == 0 ? 1 : NO_ID;
        if (unranked_calls[id] == 0)
            VEC_PUSH(graph->arena, &ranked, id);
    }
    for (uint32_t next = 0; next < ranked.count; next++)
        VEC_EACH (caller, &graph->callers[ranked.at[next]])
            if (--unranked_calls[*caller] == 0) {
                graph->ranks[*caller] = graph->ranks[ranked.at[next]] + 1;
                VEC_PUSH(graph->arena, &ranked, *caller);
            }
}

/* The second half of the tree is its leaves, and node n has the children 2n and 2n + 1. */
static void build_rank_tree(struct call_graph *graph)
{
    const size_t count = graph->sites.count;
    uint32_t *tree = ARENA_NEW(graph->arena, uint32_t, 2 * count);

    for (size_t i = 0; i < count; i++)
        tree[count + i] = graph->ranks[graph->sites.at[i].callee];
    for (size_t node = count; node-- > 1;)
        tree[node] = MAX_OF(tree[2 * node], tree[2 * node + 1]);
    graph->rank_tree = tree;
}

struct call_graph build_call_graph(const struct map_unit *unit, struct arena *arena)
{
    struct call_graph graph = {
        .arena = arena,
        .callers = ARENA_NEW(arena, id_vec, unit->functions.count),
        .ranks = ARENA_NEW(arena, uint32_t, unit->functions.count),
        .marks = ARENA_NEW(arena, uint32_t, unit->functions.count),
    };

    VEC_EACH (function, &unit->functions)
        VEC_EACH (call, &function->calls)
            if (!call->halts)
                VEC_PUSH(arena, &graph.sites, (struct site){call->pc, function->id, call->callee});
    VEC_SORT(&graph.sites, compare_sites);
    VEC_EACH (site, &graph.sites)
        VEC_PUSH(arena, &graph.callers[site->callee], site->caller);
    rank_functions(&graph, unit->functions.count);
    build_rank_tree(&graph);
    return graph;
}

static uint32_t sites_before(const struct call_graph *graph, uint32_t pc)
{
    return pc == 0 ? 0
                   : count_up_to(graph->sites.at, graph->sites.count, sizeof(struct site), pc - 1);
}

struct map_span sites_within(const struct call_graph *graph, struct map_span code)
{
    return (struct map_span){sites_before(graph, code.begin), sites_before(graph, code.end)};
}

uint32_t awaited_rank(const struct call_graph *graph, const struct map_value *value)
{
    uint32_t rank = 0;

    VEC_EACH (span, &value->live) {
        const struct map_span sites = sites_within(graph, *span);

        /* A level's nodes between those at its ends are left to their parents. */
        for (uint32_t low = graph->sites.count + sites.begin, high = graph->sites.count + sites.end;
             low < high; low = (low + 1) / 2, high /= 2)
            rank = MAX_OF(rank, MAX_OF(graph->rank_tree[low], graph->rank_tree[high - 1]));
    }
    return rank;
}

static void mark(struct call_graph *graph, uint32_t function, uint32_t limit)
{
    if (graph->marks[function] == graph->round || graph->ranks[function] > limit)
        return;
    graph->marks[function] = graph->round;
    VEC_PUSH(graph->arena, &graph->marked, function);
}

void mark_callers(struct call_graph *graph, const id_vec *functions, uint32_t limit)
{
    graph->round++;
    graph->marked.count = 0;
    VEC_EACH (function, functions)
        mark(graph, *function, limit);
    for (uint32_t next = 0; next < graph->marked.count; next++) {
        const uint32_t callee = graph->marked.at[next];

        if (graph->ranks[callee] < limit || limit == NO_ID)
            VEC_EACH (caller, &graph->callers[callee])
                mark(graph, *caller, limit);
    }
}

void find_marked_calls(const struct call_graph *graph, const struct map_value *value, id_vec *sites)
{
    if (graph->marked.count == 0)
        return;
    VEC_EACH (span, &value->live) {
        const struct map_span awaited = sites_within(graph, *span);

        for (uint32_t i = awaited.begin; i < awaited.end; i++)
            if (graph->marks[graph->sites.at[i].callee] == graph->round)
                VEC_PUSH(graph->arena, sites, i);
    }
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

/* By function: whether some value waits for a call of it. */
static const bool *find_awaited(const struct call_graph *graph, const struct map_unit *unit)
{
    bool *awaited = ARENA_NEW(graph->arena, bool, unit->functions.count);
    span_vec sites = {0};

    VEC_EACH (slot, &unit->slots)
        VEC_EACH (value, &slot->values)
            VEC_EACH (span, &value->live)
                VEC_PUSH(graph->arena, &sites, sites_within(graph, *span));
    merge_spans(&sites);
    VEC_EACH (span, &sites)
        for (uint32_t i = span->begin; i < span->end; i++)
            awaited[graph->sites.at[i].callee] = true;
    return awaited;
}

span_vec *find_extents(struct call_graph *graph, const struct map_unit *unit)
{
    const bool *awaited = find_awaited(graph, unit);
    span_vec *extents = ARENA_NEW(graph->arena, span_vec, unit->functions.count);
    uint32_t limit = 0;

    for (uint32_t id = 0; id < unit->functions.count; id++)
        limit = MAX_OF(limit, awaited[id] ? graph->ranks[id] : 0);
    for (uint32_t id = 0; id < unit->functions.count; id++) {
        mark_callers(graph, &(id_vec){&id, 1, 1}, limit);
        VEC_EACH (caller, &graph->marked)
            if (awaited[*caller])
                extend(&extents[*caller], &unit->functions.at[id].code, graph->arena);
    }
    for (uint32_t id = 0; id < unit->functions.count; id++)
        merge_spans(&extents[id]);
    return extents;
}
