/* pool.h - compiles or proves units on several threads.
 *
 * The results and the fault that is reported do not depend on the number of threads. */
#ifndef EVMSPILL_COMPILE_POOL_H
#define EVMSPILL_COMPILE_POOL_H

#include "compile/unit.h"

struct progress {
    void (*report)(void *context, size_t done, size_t total); /* may be NULL */
    void *context;
};

/* A zeroed pool is ready. It owns what one phase makes, until pool_free(). */
struct pool {
    struct worker *workers;
    uint32_t worker_count;
};

enum phase {
    PHASE_COMPILE, /* each unit after its subs */
    PHASE_PROVE,   /* in any order. A proof is slow, so progress is also reported in between */
    PHASE_COUNT
};

/* Works on each of `units` that has an input. The subs of a unit stand before it in the array. If
 * some fail, raises the fault of the first. `jobs` is 0 for one thread a processor. */
void pool_run(struct pool *pool, enum phase phase, struct compiled *units, uint32_t count,
              uint32_t jobs, struct progress progress, struct arena *arena);

/* Call it before the arena that pool_run() was given is freed. */
void pool_free(struct pool *pool);

#endif
