/* vec.h - growable arrays in an arena. A zeroed vector is empty; growing moves the elements. */
#ifndef EVMSPILL_SUPPORT_VEC_H
#define EVMSPILL_SUPPORT_VEC_H

#include <stdint.h>
#include <stdlib.h>

#include "support/arena.h"

#define NO_ID UINT32_MAX

#define VEC(type)                                                                                  \
    struct {                                                                                       \
        __typeof__(type) *at;                                                                      \
        uint32_t count;                                                                            \
        uint32_t capacity;                                                                         \
    }

typedef VEC(uint32_t) id_vec;
typedef VEC(uint8_t) byte_vec;

/* Returns a copy of the first `count` elements with room for at least `wanted`. */
void *vec_grow(struct arena *arena, const void *at, uint32_t count, uint32_t *capacity,
               size_t wanted, size_t size);

#define VEC_RESERVE(arena, vec, wanted)                                                            \
    ((size_t)(wanted) > (vec)->capacity                                                            \
         ? (void)((vec)->at = vec_grow((arena), (vec)->at, (vec)->count, &(vec)->capacity,         \
                                       (wanted), sizeof(__typeof__(*(vec)->at))))                  \
         : (void)0)

/* The element is evaluated before the vector grows, so it may read the vector or push to it. */
#define VEC_PUSH(arena, vec, ...)                                                                  \
    do {                                                                                           \
        __typeof__(*(vec)->at) pushed_ = (__VA_ARGS__);                                            \
        VEC_RESERVE((arena), (vec), (size_t)(vec)->count + 1);                                     \
        (vec)->at[(vec)->count++] = pushed_;                                                       \
    } while (0)

#define VEC_LAST(vec) ((vec)->at[(vec)->count - 1])
#define VEC_POP(vec) ((vec)->at[--(vec)->count])

/* Loops with `each` pointing at each element in turn. The vector must not grow meanwhile. */
#define VEC_EACH(each, vec)                                                                        \
    for (__typeof__(*(vec)->at) *(each) = (vec)->at;                                               \
         (each) != NULL && (each) < (vec)->at + (vec)->count; (each)++)

/* Sorts with a comparison as for qsort(), which may not be given an empty vector. */
#define VEC_SORT(vec, compare)                                                                     \
    ((vec)->count > 1 ? qsort((vec)->at, (vec)->count, sizeof *(vec)->at, (compare)) : (void)0)

/* The index of the first `id`, or NO_ID. */
uint32_t id_vec_find(const id_vec *vec, uint32_t id);
void id_vec_insert(struct arena *arena, id_vec *vec, uint32_t index, uint32_t id);
void id_vec_remove(id_vec *vec, uint32_t index);
id_vec id_vec_copy(struct arena *arena, const id_vec *vec);
bool id_vec_equal(const id_vec *a, const id_vec *b);
void id_vec_sort(id_vec *vec);

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN_OF(a, b) ((a) < (b) ? (a) : (b))
#define MAX_OF(a, b) ((a) > (b) ? (a) : (b))

/* -1, 0 or 1 as `a` is less than, equal to or greater than `b`. */
#define ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))

#endif
