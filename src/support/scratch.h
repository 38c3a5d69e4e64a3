/* scratch.h - work with memory of its own. */
#ifndef EVMSPILL_SUPPORT_SCRATCH_H
#define EVMSPILL_SUPPORT_SCRATCH_H

#include "support/arena.h"

/* Runs `body`, then frees `scratch`, also when a fault passes through. */
static inline void run_with_scratch(struct arena *scratch, void (*body)(void *), void *argument)
{
    const bool done = trap_run(scratch->trap, body, argument);

    arena_free(scratch);
    if (!done)
        trap_rethrow(scratch->trap);
}

#endif
