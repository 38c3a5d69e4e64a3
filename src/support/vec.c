#include "support/vec.h"

#include <string.h>

void *vec_grow(struct arena *arena, const void *at, uint32_t count, uint32_t *capacity,
               size_t wanted, size_t size)
{
    if (wanted > UINT32_MAX / 2)
        trap_raise(arena->trap, FAULT_SYSTEM, "out of memory");
    const uint32_t room = MAX_OF(MAX_OF((uint32_t)wanted, 2 * *capacity), 2U);
    void *grown = arena_reserve(arena, room, size);

    if (count > 0)
        memcpy(grown, at, count * size);
    *capacity = room;
    return grown;
}

uint32_t id_vec_find(const id_vec *vec, uint32_t id)
{
    for (uint32_t i = 0; i < vec->count; i++)
        if (vec->at[i] == id)
            return i;
    return NO_ID;
}

void id_vec_insert(struct arena *arena, id_vec *vec, uint32_t index, uint32_t id)
{
    VEC_PUSH(arena, vec, id);
    memmove(vec->at + index + 1, vec->at + index, (vec->count - 1 - index) * sizeof id);
    vec->at[index] = id;
}

void id_vec_remove(id_vec *vec, uint32_t index)
{
    vec->count--;
    memmove(vec->at + index, vec->at + index + 1, (vec->count - index) * sizeof *vec->at);
}

id_vec id_vec_copy(struct arena *arena, const id_vec *vec)
{
    return (id_vec){arena_copy(arena, vec->at, vec->count, sizeof *vec->at), vec->count,
                    vec->count};
}

bool id_vec_equal(const id_vec *a, const id_vec *b)
{
    return a->count == b->count &&
           (a->count == 0 || memcmp(a->at, b->at, a->count * sizeof *a->at) == 0);
}

static int compare_ids(const void *left, const void *right)
{
    return ORDER_OF(*(const uint32_t *)left, *(const uint32_t *)right);
}

void id_vec_sort(id_vec *vec)
{
    VEC_SORT(vec, compare_ids);
}
