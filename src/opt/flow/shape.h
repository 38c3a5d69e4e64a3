/* shape.h - finds equal code by its shape: a list of numbers with all that must agree. */
#ifndef EVMSPILL_OPT_FLOW_SHAPE_H
#define EVMSPILL_OPT_FLOW_SHAPE_H

#include "ir/ir.h"

struct shapes {
    struct arena *arena;
    id_vec current;
    VEC(id_vec) known;
    struct table index;
};

static inline void extend_shape(struct shapes *shapes, uint32_t number)
{
    VEC_PUSH(shapes->arena, &shapes->current, number);
}

/* Ends the current shape, and returns its index in `known`, at whose end a new one goes. */
static inline uint32_t intern_shape(struct shapes *shapes)
{
    const id_vec shape = shapes->current;
    const uint64_t hash = hash_bytes(0, shape.at, shape.count * sizeof *shape.at);
    uint32_t cursor = 0;

    shapes->current.count = 0;
    for (uint32_t index; (index = table_probe(&shapes->index, hash, &cursor)) != NO_ID;)
        if (id_vec_equal(&shapes->known.at[index], &shape))
            return index;
    table_add(shapes->arena, &shapes->index, hash, shapes->known.count);
    VEC_PUSH(shapes->arena, &shapes->known, id_vec_copy(shapes->arena, &shape));
    return shapes->known.count - 1;
}

#endif
