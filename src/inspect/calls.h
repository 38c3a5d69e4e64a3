/* calls.h - the graph of the calls that return, in a unit of a map. Nothing waits for the others.
 */
#ifndef EVMSPILL_INSPECT_CALLS_H
#define EVMSPILL_INSPECT_CALLS_H

#include "map/model.h"

struct site {
    uint32_t pc;
    uint32_t caller;
    uint32_t callee;
};

struct call_graph {
    struct arena *arena;
    VEC(struct site) sites; /* by pc */
    id_vec *callers;        /* by function: the caller at each site that calls it */
    uint32_t *ranks;        /* by function: above its callees', or NO_ID if it reaches a cycle */
    uint32_t *rank_tree;    /* a segment tree over the sites, of their callees' greatest rank */
    uint32_t *marks;        /* by function: the last round that marked it */
    uint32_t round;
    id_vec marked; /* in the last round */
};

struct call_graph build_call_graph(const struct map_unit *unit, struct arena *arena);

/* The indices of the sites in a span of code. A value that is live there waits for these calls. */
struct map_span sites_within(const struct call_graph *graph, struct map_span code);

/* The greatest rank of a function that a value waits for; 0, which is no rank, if there is none. */
uint32_t awaited_rank(const struct call_graph *graph, const struct map_value *value);

/* Marks these functions and all to which one of them may come back, as far as their rank is at most
 * `limit`, and nothing else. */
void mark_callers(struct call_graph *graph, const id_vec *functions, uint32_t limit);

/* Adds each site that calls a marked function while `value` waits for it to return. */
void find_marked_calls(const struct call_graph *graph, const struct map_value *value,
                       id_vec *sites);

/* By function: the code that may run before a call of it returns, which is that of the functions
 * for which mark_callers() marks it. Empty for those that no value waits for. */
span_vec *find_extents(struct call_graph *graph, const struct map_unit *unit);

#endif
