/* liveness.h - which classes, and which bytes of the scratch space, may yet be read. */
#ifndef EVMSPILL_OPT_MEMORY_LIVENESS_H
#define EVMSPILL_OPT_MEMORY_LIVENESS_H

#include "analysis/alias/alias.h"

struct live_classes {
    uint64_t scratch; /* a bit for each byte below 0x40 */
    unsigned classes; /* the others */
};

#define ALL_LIVE ((struct live_classes){UINT64_MAX, ALL_CLASSES & ~CLASS_SCRATCH})

/* Returns what is live at the start of each block, in program.scratch. All is live when the
 * function returns. Also records in `ignored_classes` what it never reads of its caller's data. */
struct live_classes *find_live_classes(const struct alias_analysis *aliases);

/* Takes one step backwards. */
void step_live_classes(struct live_classes *live, const struct access *access);

bool is_live(struct live_classes live, const struct memory_location *location);

static inline void add_live_classes(struct live_classes *live, struct live_classes more)
{
    live->scratch |= more.scratch;
    live->classes |= more.classes;
}

struct live_classes live_at_exit(const struct function *fn, const struct live_classes *live_in,
                                 block_id block, struct live_classes on_leaving);

#endif
