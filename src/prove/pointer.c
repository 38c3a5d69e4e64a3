#include "prove/pointer.h"

/* No spill slot lies at or above it. */
static term heap_start(struct simulation *sim)
{
    const struct program *program = sim->fn[BEFORE]->program;

    if (!program->memory_safe)
        return term_small(sim->terms, RESERVED_MEMORY_END);
    return term_offset(sim->terms, shift_term(sim, CONSTANT_HEAP_SHIFT),
                       word_of(MAX_OF(program->source.guard, RESERVED_MEMORY_END)));
}

static term mark_of(struct simulation *sim, term value)
{
    return term_apply(sim->terms, TAG_IS_POINTER, 1, 1, &value);
}

static bool is_stride_from(struct view view, term base, term value)
{
    const term rest = term_binary(view.sim->terms, OP_SUB, value, base);

    return word_bit_length(measure(view, rest).most) <= STRIDE_BITS;
}

static bool is_marked(struct view view, term value)
{
    return word_is(bounds_of(view.sim->terms, view.facts, mark_of(view.sim, value)).least, 1);
}

bool is_pointer(struct view view, term value)
{
    for (uint32_t i = 0; value->op == TERM_SUM && i < value->count; i++)
        if (is_marked(view, value->args[i]) && is_stride_from(view, value->args[i], value))
            return true;
    return is_marked(view, value) || is_stride_from(view, heap_start(view.sim), value);
}

void assume_pointer(struct simulation *sim, struct path *path, term value)
{
    struct terms *terms = sim->terms;
    const struct bounds bounds = {word_of(RESERVED_MEMORY_END), word_mask(POINTER_BITS)};

    sim->premises |= PREMISE_GAS;
    path->facts =
        fact_of_bounds(terms, fact_add(terms, path->facts, mark_of(sim, value)), value, bounds);
}

struct extent free_pointer_extent(struct view view)
{
    return extent_at(view, word_of(FREE_POINTER_ADDRESS), word_of(WORD_BYTES));
}

bool has_free_pointer(struct view view, term memory)
{
    const struct place place = {memory, free_pointer_extent(view).start};

    return is_pointer(view, value_at(view, place, WORD_BYTES));
}

term with_free_pointer(struct simulation *sim, struct path *path, term memory, term pointer)
{
    const struct view view = view_of(sim, path, STORE_MEMORY);

    if (!is_marked(view, pointer))
        assume_pointer(sim, path, pointer);
    return with_change(view, (struct change){TAG_HELD, memory, free_pointer_extent(view),
                                             start_of(view, TAG_VALUE, 1, &pointer)});
}
