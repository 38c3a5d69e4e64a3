/* lists.h - lists of IDs, by index, that share one pool. The newest of each list comes first. */
#ifndef EVMSPILL_SUPPORT_LISTS_H
#define EVMSPILL_SUPPORT_LISTS_H

#include "support/vec.h"

struct link {
    uint32_t id;
    uint32_t next;
};

struct lists {
    struct arena *arena;
    uint32_t *first;
    VEC(struct link) links;
};

static inline struct lists new_lists(struct arena *arena, uint32_t count)
{
    return (struct lists){
        .arena = arena,
        .first = arena_filled(arena, count, NO_ID),
        .links = {arena_reserve(arena, count, sizeof(struct link)), 0, count},
    };
}

/* Does nothing if `id` was the last to be added to that list. */
static inline void add_once(struct lists *lists, uint32_t index, uint32_t id)
{
    if (lists->first[index] != NO_ID && lists->links.at[lists->first[index]].id == id)
        return;
    VEC_PUSH(lists->arena, &lists->links, (struct link){id, lists->first[index]});
    lists->first[index] = lists->links.count - 1;
}

#endif
