/* stores.h - which bytes of memory are never read again before they are overwritten. */
#ifndef EVMSPILL_OPT_MEMORY_STORES_H
#define EVMSPILL_OPT_MEMORY_STORES_H

#include "analysis/alias/alias.h"

struct sweep;

/* Needs dominators, and shallow bounds: a location is carried above the branches that lead to it.
 * The result is in program.scratch. */
const struct sweep *find_dead_stores(const struct alias_analysis *aliases);

/* Whether an affordable write to memory could go, were it to follow a LOG. */
bool is_dead_after_log(const struct sweep *sweep, value_id log,
                       const struct memory_location *location);

/* Tells by value, in program.scratch, whether it comes after a store that a static call forbids.
 * Needs dominators. */
const bool *find_unrestricted(const struct function *fn);

static inline bool is_slot_store(enum op op)
{
    return op == OP_SSTORE || op == OP_TSTORE;
}

static inline bool is_log(enum op op)
{
    return op >= OP_LOG0 && op <= OP_LOG4;
}

#endif
