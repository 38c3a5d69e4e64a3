/* memory.h - passes over memory, storage and transient storage.
 *
 * Each takes and leaves a canonical function, and returns whether it changed it. All rely on
 * analyse_calls(). */
#ifndef EVMSPILL_OPT_MEMORY_MEMORY_H
#define EVMSPILL_OPT_MEMORY_MEMORY_H

#include "ir/ir.h"

/* Replaces loads and hashes whose result is known, and removes stores of what is there already. */
bool forward_loads(struct function *fn);

/* Removes stores that nothing can read. */
bool remove_dead_stores(struct function *fn);

/* Replaces stores of zeros, or of adjacent call data, to adjacent words by one copy, and a copy of
 * one word by a load and a store. */
bool merge_store_runs(struct function *fn);

/* Computes the addresses of an object's fields anew at each use. Numbering values would undo it. */
bool spread_addresses(struct function *fn);

/* Moves the entry's store of the free pointer down to the paths that read it. Needs
 * estimate_calls(). */
bool sink_heap_start(struct function *fn);

/* Builds the data of a RETURN or REVERT at the start of memory, where one block writes all of it.
 */
bool rebase_halts(struct function *fn);

#endif
