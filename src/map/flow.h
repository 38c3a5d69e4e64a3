/* flow.h - the control flow and stack heights of emitted code.
 *
 * They come from running through the items themselves, so that they are true of the bytecode
 * whatever the back end shared, threaded or laid out. */
#ifndef EVMSPILL_MAP_FLOW_H
#define EVMSPILL_MAP_FLOW_H

#include "code/code.h"

/* A call has one edge, to where it returns. */
struct flow_edge {
    uint32_t from; /* a run */
    uint32_t next; /* the next edge into the same run, or NO_ID */
};

/* Items that run one after the other: only the first is a label, and only the last a jump. */
struct run {
    uint32_t first;
    uint32_t end;
    uint32_t edges; /* the first edge into it, or NO_ID */
    uint32_t walk;  /* the last walk that came here, and with how many words */
    uint32_t entered;
};

struct flow_call {
    uint32_t item;
    function_id callee;
    uint32_t height; /* the caller's words under the callee's */
    bool returns;    /* to the next item */
};

/* The stack holds at most `words`, and `per_level` more for each unfinished recursive call. */
struct height {
    uint32_t words;
    uint32_t per_level; /* NO_ID without recursion */
};

/* What one walk through a function met. */
struct walked {
    id_vec runs;
    id_vec entered;              /* by index in `runs`: the most words of its own at the start */
    VEC(struct flow_call) calls; /* one may repeat, at a greater height */
    uint32_t height;             /* its own words */
};

struct flow_function {
    uint32_t entry; /* a run; NO_ID if nothing calls it */
    struct walked walked;
    uint32_t total_height; /* with its callees', counting no call within its component */
    struct height height;  /* the worst of its component */
    uint32_t below;        /* the most words under its own, counting no recursive call */
};

struct flow {
    const struct program *program;
    const struct code *code;
    struct arena *arena;
    VEC(struct run) runs;
    VEC(struct flow_edge) edges;
    uint32_t *item_run;
    uint32_t *label_run;
    function_id *item_callee;
    struct flow_function *functions; /* by function ID */
    uint32_t walk_count;
};

void trace_flow(struct flow *flow, const struct program *program, const struct code *code,
                struct arena *arena);

/* The height of the calls in which each block of the entry function leaves only by the successor
 * with the index taken[block], or by any where that is NO_ID. */
struct height height_when(struct flow *flow, const uint32_t *taken);

/* By item: the most words on the stack while it runs, counting no recursive call. */
uint32_t *heights_by_item(const struct flow *flow);

#endif
