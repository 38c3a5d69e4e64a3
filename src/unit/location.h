/* location.h - where code comes from in the user's source. */
#ifndef EVMSPILL_UNIT_LOCATION_H
#define EVMSPILL_UNIT_LOCATION_H

#include "support/vec.h"

/* Byte offsets into a source; all three are -1 where the input gives none. */
struct source_range {
    int32_t source;
    int32_t begin;
    int32_t end;
};

#define NO_RANGE ((struct source_range){-1, -1, -1})

static inline bool ranges_equal(struct source_range a, struct source_range b)
{
    return a.source == b.source && a.begin == b.begin && a.end == b.end;
}

/* False for the helpers that solc writes itself, and for a source that is known only by number. */
static inline bool is_users_source(const char *name)
{
    return name[0] != '#';
}

/* What -O0 keeps at a location, even where the code could do without. Coverage counts on both. */
enum anchor {
    ANCHOR_NONE,
    ANCHOR_LABEL, /* a block that starts here has a JUMPDEST */
    ANCHOR_JUMP,  /* a goto from here is a JUMP: it may be all that there is of a `break` */
};

struct source_location {
    struct source_range range;
    uint8_t modifier_depth;
    uint8_t anchor; /* enum anchor */
};

#define NO_LOCATION ((struct source_location){NO_RANGE, 0, ANCHOR_NONE})

#endif
