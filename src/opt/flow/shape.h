/* shape.h - finds equal code by its shape: a list of numbers with all that must agree. */
#ifndef EVMSPILL_OPT_FLOW_SHAPE_H
#define EVMSPILL_OPT_FLOW_SHAPE_H

#include "ir/ir.h"

enum {
    SHAPE_LOCAL = 1 << 30 /* with the place of an operand that the code itself makes */
};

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

void extend_by_operation(struct shapes *shapes, const struct instr *instr);

/* Adds a block's body and terminator, with `names` as scratch by value. Returns whether they take
 * nothing from outside but constants. */
bool extend_by_block(struct shapes *shapes, const struct function *fn, block_id id,
                     uint32_t *names);

/* Makes code that stays keep what was promised of other code with its shape. */
void take_over(const struct program *program, struct instr *kept, const struct instr *other);
void take_over_block(const struct function *fn, block_id kept, const struct function *other_fn,
                     block_id other);

#endif
