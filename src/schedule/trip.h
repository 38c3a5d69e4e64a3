/* trip.h - the likeliest way round a small loop, as a problem for astar.h. */
#ifndef EVMSPILL_SCHEDULE_TRIP_H
#define EVMSPILL_SCHEDULE_TRIP_H

#include "schedule/astar.h"
#include "schedule/search.h"

/* Operation n is task n of the trace that starts at the header and ends with the back edge. */
struct loop_problem {
    struct trace trace;
    const struct edge_plan *back_edge;
    struct stack_problem problem;
    id_vec symbols; /* by symbol: its value */
};

/* What A* last found for a loop. It serves each round that states the problem with those symbols.
 */
struct known_trip {
    struct trip trip;
    value_id symbols[PROBLEM_SYMBOLS];
    uint32_t symbol_count;
};

/* trip_problem.c. Returns false if the loop is too large, or spills one of its own values. */
bool state_loop_problem(struct scheduler *s, block_id header, struct loop_problem *loop);

/* Of planned code, at the problem's prices. */
struct trip_cost {
    uint32_t all;   /* of its DUPs, SWAPs and POPs, and any detour */
    uint32_t waste; /* the part that the problem counts */
};

struct trip_cost measure_trip(const struct scheduler *s, const struct loop_problem *loop);

/* trip_steps.c: the layout with the places that the trip exposes on top, in the scratch arena. */
id_vec trip_layout(const struct scheduler *s, const struct loop_problem *loop,
                   const struct trip *trip, const id_vec *layout);

/* The trip's steps from such a layout, up to any branch at its end. False if one is out of reach.
 */
bool trip_steps(const struct scheduler *s, const struct loop_problem *loop, const struct trip *trip,
                step_vec *steps);

/* trace.c */
struct trace start_trace(struct scheduler *s, block_id head);

#endif
