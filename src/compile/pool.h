/* pool.h - compiles units on several threads, each unit after its subs.
 *
 * The results and the fault that is reported do not depend on the number of threads. */
#ifndef EVMSPILL_COMPILE_POOL_H
#define EVMSPILL_COMPILE_POOL_H

#include "compile/unit.h"

struct progress {
    void (*report)(void *context, size_t done, size_t total); /* may be NULL */
    void *context;
};

/* A zeroed pool is ready. It owns what compile_unit() makes, until pool_free(). */
struct pool {
    struct worker *workers;
    uint32_t worker_count;
};

/* Compiles each of `units` that has an input. The subs of a unit stand before it in the array. If
 * some fail, raises the fault of the first. `jobs` is 0 for one thread a processor. */
void pool_compile(struct pool *pool, struct compiled *units, uint32_t count, uint32_t jobs,
                  struct progress progress, struct arena *arena);

/* Call it before the arena that pool_compile() was given is freed. */
void pool_free(struct pool *pool);

#endif
