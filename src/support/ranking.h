/* ranking.h - IDs, or pairs of them, in the order of their scores. */
#ifndef EVMSPILL_SUPPORT_RANKING_H
#define EVMSPILL_SUPPORT_RANKING_H

#include "support/vec.h"

struct ranked {
    double score;
    uint32_t id;
    uint32_t other;
};

typedef VEC(struct ranked) ranked_vec;

static inline int compare_ranked(const void *left, const void *right)
{
    const struct ranked *a = left;
    const struct ranked *b = right;

    if (a->score != b->score)
        return ORDER_OF(b->score, a->score);
    return a->id != b->id ? ORDER_OF(a->id, b->id) : ORDER_OF(a->other, b->other);
}

/* The highest score first, and among equals the lowest IDs. */
static inline void sort_ranked(const ranked_vec *list)
{
    VEC_SORT(list, compare_ranked);
}

#endif
