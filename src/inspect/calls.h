/* calls.h - the call graph of a unit of a map. */
#ifndef EVMSPILL_INSPECT_CALLS_H
#define EVMSPILL_INSPECT_CALLS_H

#include "map/model.h"

struct site {
    uint32_t pc;
    uint32_t caller;
    uint32_t callee;
    bool halts;
};

struct call_graph {
    struct arena *arena;
    VEC(struct site) sites; /* by pc */
    id_vec *callers;        /* by function: the sites that call it */
    uint32_t *marks;        /* by function: the last round that marked it */
    uint32_t round;
    id_vec marked; /* in the last round */
};

struct call_graph build_call_graph(const struct map_unit *unit, struct arena *arena);

/* Marks these functions and all that may be unfinished while one of them runs, and nothing else.
 * With `returning`, only those to which it may come back. */
void mark_callers(struct call_graph *graph, const id_vec *functions, bool returning);

/* Adds each site whose call `value` waits in its slot to return. */
void find_awaited_calls(const struct call_graph *graph, const struct map_value *value,
                        id_vec *sites);

/* Adds each site that calls a marked function while `value` waits for it to return. */
void find_marked_calls(const struct call_graph *graph, const struct map_value *value,
                       id_vec *sites);

/* By function, for those `wanted`: the code that may run before a call of it returns. These are the
 * program counters for whose functions mark_callers() marks it. */
span_vec *find_extents(struct call_graph *graph, const struct map_unit *unit, const bool *wanted);

#endif
