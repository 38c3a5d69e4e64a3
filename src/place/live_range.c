#include "place/live_range.h"

#include <string.h>

/* The first run whose end is `point` or later, or else the count. */
static uint32_t first_reaching(const point_set *set, uint32_t point)
{
    uint32_t low = 0;

    for (uint32_t high = set->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;

        if (set->at[middle].end < point)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void point_set_add(struct arena *arena, point_set *set, struct point_run run)
{
    if (run.first == run.end)
        return;
    const uint32_t place = first_reaching(set, run.first);
    uint32_t rest = place;

    for (; rest < set->count && set->at[rest].first <= run.end; rest++) {
        run.first = MIN_OF(run.first, set->at[rest].first);
        run.end = MAX_OF(run.end, set->at[rest].end);
    }
    VEC_RESERVE(arena, set, (size_t)set->count + 1);
    memmove(&set->at[place + 1], &set->at[rest], (set->count - rest) * sizeof run);
    set->at[place] = run;
    set->count = place + 1 + (set->count - rest);
}

static bool sets_meet(const point_set *large, const point_set *small)
{
    VEC_EACH (run, small) {
        const uint32_t next = first_reaching(large, run->first + 1);

        if (next < large->count && large->at[next].first < run->end)
            return true;
    }
    return false;
}

bool live_ranges_interfere(const struct live_range *large, const struct live_range *small)
{
    return sets_meet(&large->live, &small->stores) || sets_meet(&large->stores, &small->live);
}

void live_range_join(struct arena *arena, struct live_range *large, const struct live_range *small)
{
    VEC_EACH (run, &small->stores)
        point_set_add(arena, &large->stores, *run);
    VEC_EACH (run, &small->live)
        point_set_add(arena, &large->live, *run);
}
