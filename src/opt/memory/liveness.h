/* liveness.h - which zones, and which bytes of the scratch space, may yet be read. */
#ifndef EVMSPILL_OPT_MEMORY_LIVENESS_H
#define EVMSPILL_OPT_MEMORY_LIVENESS_H

#include "opt/memory/location.h"

struct live_zones {
    uint64_t scratch; /* a bit for each byte below 0x40 */
    unsigned zones;   /* the others */
};

#define ALL_LIVE ((struct live_zones){UINT64_MAX, ZONES_ALL & ~ZONE_SCRATCH})

/* Returns what is live at the start of each block, in program.scratch. All is live when the
 * function returns. Also records in `ignored_zones` what it never reads of its caller's data. */
struct live_zones *find_live_zones(const struct addresses *addresses);

/* Takes one step backwards. */
void step_live_zones(struct live_zones *live, const struct access *access);

bool is_live(struct live_zones live, const struct location *location);

static inline void add_live_zones(struct live_zones *live, struct live_zones more)
{
    live->scratch |= more.scratch;
    live->zones |= more.zones;
}

struct live_zones live_at_exit(const struct function *fn, const struct live_zones *live_in,
                               block_id block, struct live_zones on_leaving);

#endif
