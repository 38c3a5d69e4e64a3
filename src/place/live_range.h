/* live_range.h - when a value, a group of values or a slot is in use. A point is a store to a slot.
 *
 * Two live ranges interfere if one stores at a point that the other is live across. */
#ifndef EVMSPILL_PLACE_LIVE_RANGE_H
#define EVMSPILL_PLACE_LIVE_RANGE_H

#include <stdbool.h>

#include "support/vec.h"

struct point_run {
    uint32_t first;
    uint32_t end;
};

/* Sorted, and no two runs touch. */
typedef VEC(struct point_run) point_set;

struct live_range {
    point_set stores;
    point_set live;
};

/* The run may be empty. */
void point_set_add(struct arena *arena, point_set *set, struct point_run run);

static inline uint32_t live_range_size(const struct live_range *range)
{
    return range->stores.count + range->live.count;
}

/* Both are quickest when `small` has the lesser size. */
bool live_ranges_interfere(const struct live_range *large, const struct live_range *small);
void live_range_join(struct arena *arena, struct live_range *large, const struct live_range *small);

#endif
