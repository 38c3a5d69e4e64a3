/* Since two strings parted, each side has made writes that the other may lack. Leaving one out must
 * not save a run that fails on purpose, and adding one must not break the promise of memory safety.
 *
 * A step may bound a word by the price of one of the output's writes, which later steps must then
 * keep. So each step shows that the output writes as far as the input, less 2^AFFORDABLE_BITS;
 * MEMORY_BITS has room for 2^16 such losses. The bounds that it uses for that rest on the output's
 * own writes, or on earlier ones of functions that have been held to the same. */
#include "prove/memory.h"

enum {
    AFFORDABLE_BITS = 24 /* of an address or a length that no one would use to exhaust the gas */
};

extent_vec unequal_extents(struct view view, const struct path *path)
{
    const term *strings = spaces_of(path)->strings[view.space];
    extent_vec unequal;

    return find_differences(view, strings[BEFORE], strings[AFTER], true, &unequal)
               ? unequal
               : extents_of_zones(view, all_zones(view.space));
}

/* Those of one side since the two parted. */
static extent_vec writes_of(struct view view, const struct path *path, enum side side,
                            bool with_owed)
{
    const term *strings = spaces_of(path)->strings[STORE_MEMORY];
    const term common = common_string(strings[BEFORE], strings[AFTER]);
    extent_vec writes = {0};

    for (term each = strings[side]; each != common && is_change(each); each = change_of(each).older)
        if (each->tag == TAG_WRITE || (with_owed && each->tag == TAG_OWED))
            VEC_PUSH(view.sim->arena, &writes, change_of(each).extent);
    return writes;
}

static bool is_affordable(struct view view, term value)
{
    return word_bit_length(measure(view, value).most) <= AFFORDABLE_BITS;
}

static bool is_paid_for(struct view view, struct extent extent, const extent_vec *payments)
{
    bool has_length = is_affordable(view, extent.length);

    VEC_EACH (each, payments)
        has_length |= each->length == extent.length;
    return has_length && is_affordable(view, extent.start);
}

extent_vec debts_of(struct simulation *sim, const struct path *path)
{
    const struct view view = view_of(sim, path, STORE_MEMORY);
    const extent_vec writes = writes_of(view, path, BEFORE, true);
    const term *strings = spaces_of(path)->strings[STORE_MEMORY];
    const term common = common_string(strings[BEFORE], strings[AFTER]);
    extent_vec payments = writes_of(view, path, AFTER, false);
    extent_vec debts = {0};

    if (common != NULL && is_change(common) && common->tag == TAG_WRITE) /* made twice before */
        VEC_PUSH(sim->arena, &payments, change_of(common).extent);
    VEC_EACH (each, &writes)
        if (!is_extent_listed(&payments, *each) && !is_paid_for(view, *each, &payments))
            VEC_PUSH(sim->arena, &debts, *each);
    VEC_EACH (each, &payments)
        subtract_extent(view, &debts, *each);
    return debts;
}

static bool is_free_to_write(struct view view, const struct path *path, struct extent extent)
{
    const struct extent overrun = spaces_of(path)->overrun;

    view.sim->premises |= PREMISE_MEMORY_SAFE;
    return (extent.start == overrun.start && extent.length == overrun.length) ||
           lies_inside(
               view, extent,
               extent_at(view, word_of(0), word_of(RESERVED_MEMORY_END + GUARD_MARGIN_BYTES))) ||
           is_pointer(view, extent.start);
}

bool may_trespass(struct simulation *sim, const struct path *path)
{
    if (!sim->fn[BEFORE]->program->memory_safe)
        return false;
    const struct view view = view_of(sim, path, STORE_MEMORY);
    const extent_vec writes = writes_of(view, path, AFTER, false);
    const extent_vec granted = writes_of(view, path, BEFORE, false);
    extent_vec added = {0};

    VEC_EACH (each, &writes)
        if (!is_extent_listed(&granted, *each) && !is_free_to_write(view, path, *each))
            VEC_PUSH(sim->arena, &added, *each);
    VEC_EACH (each, &granted)
        subtract_extent(view, &added, *each);
    return added.count > 0;
}
