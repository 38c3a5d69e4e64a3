/* liveness.h - where variables are live, by walking back from each read to the writes. It serves
 * SSA values and spill slots alike, in time proportional to the answer. */
#ifndef EVMSPILL_SCHEDULE_LIVENESS_H
#define EVMSPILL_SCHEDULE_LIVENESS_H

#include "schedule/plan.h"

/* A place is a block, or the function's count of blocks plus an edge. */
struct live_event {
    value_id variable;
    uint32_t place;
    bool writes; /* otherwise it reads, before any write in that place */
};

typedef VEC(struct live_event) live_event_vec;

/* By block, the variables that are live at its start, ascending. The result lives in `arena`. */
id_vec *solve_liveness(const struct function_plan *plan, const live_event_vec *events,
                       struct arena *arena);

#endif
