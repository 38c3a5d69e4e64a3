#include "ir/marks.h"

/* Neighbours with one range, which is most of them, make one candidate. */
void add_mark_candidate(struct mark_candidates *candidates, struct source_range range, uint32_t id,
                        bool stays)
{
    if (range.source < 0 || range.begin < 0)
        return;
    if (candidates->list.count > 0 && ranges_equal(VEC_LAST(&candidates->list).range, range))
        VEC_LAST(&candidates->list).stays |= stays;
    else
        VEC_PUSH(candidates->arena, &candidates->list, (struct mark_candidate){range, id, stays});
}

/* A range comes after every range that it holds; among equals an instruction comes first. */
static int inner_first(const void *left, const void *right)
{
    const struct mark_candidate *a = left;
    const struct mark_candidate *b = right;

    if (a->range.source != b->range.source)
        return ORDER_OF(a->range.source, b->range.source);
    if (a->range.begin != b->range.begin)
        return ORDER_OF(b->range.begin, a->range.begin);
    if (a->range.end != b->range.end)
        return ORDER_OF(a->range.end, b->range.end);
    return a->stays != b->stays ? ORDER_OF(b->stays, a->stays) : ORDER_OF(a->id, b->id);
}

void pick_marks(struct mark_candidates *candidates, id_vec *marks)
{
    struct source_range earliest_ending = NO_RANGE;

    marks->count = 0;
    VEC_SORT(&candidates->list, inner_first);
    VEC_EACH (each, &candidates->list) {
        if (each->range.source == earliest_ending.source && earliest_ending.end <= each->range.end)
            continue;
        earliest_ending = each->range;
        if (!each->stays)
            marks->at[marks->count++] = each->id;
    }
    candidates->list.count = 0;
    id_vec_sort(marks);
}
