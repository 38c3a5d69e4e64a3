/* The items of a segment that vanish, and so may need a mark at -O0. */
#include "ir/marks.h"
#include "lift/build.h"

static void list_candidates(const item_vec *items, const struct segment *segment, bool keeps_exit,
                            struct mark_candidates *candidates)
{
    uint32_t next = 0;

    for (uint32_t item = segment->first + (segment->label != NO_ID); item < segment->end; item++) {
        const bool is_operation =
            next < segment->operations.count && segment->operations.at[next].item == item;

        next += is_operation;
        add_mark_candidate(candidates, items->at[item].range, item,
                           is_operation || (keeps_exit && item == segment->exit.item));
    }
}

id_vec choose_marks(const struct lifter *lifter, const struct segment *segment, bool keeps_exit)
{
    const uint32_t room = segment->end - segment->first;
    id_vec marks = {arena_reserve(lifter->scratch, room, sizeof *marks.at), 0, room};
    const struct arena_mark mark = arena_mark(lifter->scratch);
    struct mark_candidates candidates = {.arena = lifter->scratch};

    list_candidates(&lifter->program->unit->assembly->items, segment, keeps_exit, &candidates);
    pick_marks(&candidates, &marks);
    arena_release(lifter->scratch, mark);
    return marks;
}
