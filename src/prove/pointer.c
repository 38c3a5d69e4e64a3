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

    return fits_bits(view, rest, STRIDE_BITS);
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

bool is_clear_of_slots(struct view view, struct extent extent)
{
    const word first_slot = word_of(RESERVED_MEMORY_END + GUARD_MARGIN_BYTES);

    return lies_inside(view, extent, extent_at(view, word_of(0), first_slot)) ||
           is_pointer(view, extent.start);
}

struct extent free_pointer_extent(struct view view)
{
    return extent_at(view, word_of(FREE_POINTER_ADDRESS), word_of(WORD_BYTES));
}

word_kind kind_of(struct view view, term value, word_kind asked)
{
    const term offset =
        term_binary(view.sim->terms, OP_SUB, value, shift_term(view.sim, CONSTANT_HEAP_SHIFT));
    word_kind kind = 0;

    if ((asked & KIND_POINTER) != 0 && is_pointer(view, value))
        kind |= KIND_POINTER;
    if ((asked & KIND_SMALL) != 0 && fits_bits(view, value, SMALL_BITS))
        kind |= KIND_SMALL;
    if ((asked & KIND_OFFSET) != 0 && term_is_number(offset) &&
        word_clamp(offset->number) < KIND_OFFSET)
        kind |= (word_kind)word_clamp(offset->number);
    return kind;
}

word_kind either_kind(word_kind first, word_kind second)
{
    const bool agree = first == KIND_OF_NO_WORD || second == KIND_OF_NO_WORD ||
                       (first & KIND_OFFSET) == (second & KIND_OFFSET);

    return first & second & ~(word_kind)(agree ? 0 : KIND_OFFSET);
}

term word_of_kind(struct simulation *sim, struct path *path, word_kind kind)
{
    if ((kind & KIND_OFFSET) != 0)
        return term_offset(sim->terms, shift_term(sim, CONSTANT_HEAP_SHIFT),
                           word_of(kind & KIND_OFFSET));
    const term value =
        term_variable(sim->terms, word_mask((kind & KIND_SMALL) != 0 ? SMALL_BITS : WORD_BITS));

    if ((kind & KIND_POINTER) != 0)
        assume_pointer(sim, path, value);
    return value;
}

term free_pointer_in(struct view view, term memory)
{
    return value_at(view, (struct place){memory, free_pointer_extent(view).start}, WORD_BYTES);
}

term with_free_pointer(struct view view, term memory, term pointer)
{
    return with_change(view, (struct change){TAG_HELD, memory, free_pointer_extent(view),
                                             start_of(view, TAG_VALUE, 1, &pointer)});
}
