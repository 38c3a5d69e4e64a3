/* loop_writes.h - what each loop of a function may write. */
#ifndef EVMSPILL_OPT_MEMORY_LOOP_WRITES_H
#define EVMSPILL_OPT_MEMORY_LOOP_WRITES_H

#include "analysis/alias/alias.h"
#include "analysis/effects.h"
#include "ir/edit.h"

enum {
    MAX_LOOP_WRITES = 12
};

struct loop_writes {
    uint32_t count;
    struct memory_location at[MAX_LOOP_WRITES];
    unsigned classes; /* of the writes that found no room above */
    bool recurses;    /* it holds a call that reaches recursion */
    bool reads_gas;
};

/* Returns an array by block, in program.scratch, with an entry for each loop's header and NULL
 * elsewhere. Needs find_loops(). */
struct loop_writes **find_loop_writes(const struct alias_analysis *aliases);

#endif
