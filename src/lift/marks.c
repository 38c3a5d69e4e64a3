/* At -O0 every statement must keep an instruction inside its source range. An item that vanishes
 * gets a mark unless its range holds that of an instruction or another mark of the same segment. */
#include <stdlib.h>
#include <string.h>

#include "lift/build.h"

struct candidate {
    struct source_range range;
    uint32_t item;
    bool stays; /* it is an instruction */
};

/* A range comes after every range that it holds; among equals an instruction comes first. */
static int inner_first(const void *left, const void *right)
{
    const struct candidate *a = left;
    const struct candidate *b = right;

    if (a->range.source != b->range.source)
        return ORDER_OF(a->range.source, b->range.source);
    if (a->range.begin != b->range.begin)
        return ORDER_OF(b->range.begin, a->range.begin);
    if (a->range.end != b->range.end)
        return ORDER_OF(a->range.end, b->range.end);
    return a->stays != b->stays ? ORDER_OF(b->stays, a->stays) : ORDER_OF(a->item, b->item);
}

/* Neighbours with one range, which is most of them, make one candidate. */
static uint32_t list_candidates(const item_vec *items, const struct segment *segment,
                                bool keeps_exit, struct candidate *candidates)
{
    uint32_t count = 0;
    uint32_t step = 0;

    for (uint32_t item = segment->first + (segment->label != NO_ID); item < segment->end; item++) {
        const struct source_range range = items->at[item].range;
        const bool is_step = step < segment->steps.count && segment->steps.at[step].item == item;
        const bool stays = is_step || (keeps_exit && item == segment->exit.item);

        step += is_step;
        if (range.source < 0 || range.begin < 0)
            continue;
        if (count > 0 && memcmp(&candidates[count - 1].range, &range, sizeof range) == 0)
            candidates[count - 1].stays |= stays;
        else
            candidates[count++] = (struct candidate){range, item, stays};
    }
    return count;
}

id_vec choose_marks(const struct builder *builder, const struct segment *segment, bool keeps_exit)
{
    const uint32_t room = segment->end - segment->first;
    id_vec marks = {arena_reserve(builder->scratch, room, sizeof *marks.at), 0, room};
    const struct arena_mark mark = arena_mark(builder->scratch);
    struct candidate *candidates = arena_reserve(builder->scratch, room, sizeof *candidates);
    const uint32_t count =
        list_candidates(&builder->program->unit->assembly->items, segment, keeps_exit, candidates);
    struct source_range earliest_ending = NO_RANGE;

    qsort(candidates, count, sizeof *candidates, inner_first);
    for (uint32_t i = 0; i < count; i++) {
        const struct source_range range = candidates[i].range;

        if (range.source == earliest_ending.source && earliest_ending.end <= range.end)
            continue;
        earliest_ending = range;
        if (!candidates[i].stays)
            marks.at[marks.count++] = candidates[i].item;
    }
    arena_release(builder->scratch, mark);
    id_vec_sort(&marks);
    return marks;
}
