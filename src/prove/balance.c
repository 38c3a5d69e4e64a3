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

enum writes {
    PLAIN_WRITES = 1 << 0,
    OVERRUNS = 1 << (TAG_OVERRUN - TAG_WRITE),
    OWED_WRITES = 1 << (TAG_OWED - TAG_WRITE),
    PAID_WRITES = PLAIN_WRITES | OVERRUNS
};

static bool is_among(term string, unsigned kinds)
{
    return is_change(string) && (kinds >> (string->tag - TAG_WRITE) & 1) != 0;
}

static term parting_of(const struct path *path)
{
    const term *strings = spaces_of(path)->strings[STORE_MEMORY];

    return common_string(strings[BEFORE], strings[AFTER]);
}

/* Those of one side since `oldest`. */
static extent_vec writes_of(struct view view, const struct path *path, enum side side,
                            unsigned kinds, term oldest)
{
    extent_vec writes = {0};

    for (term each = spaces_of(path)->strings[STORE_MEMORY][side];
         each != oldest && is_change(each); each = change_of(each).older)
        if (is_among(each, kinds))
            VEC_PUSH(view.sim->arena, &writes, change_of(each).extent);
    return writes;
}

/* Whether an address or a length is one that no one would use to exhaust the gas. */
static bool is_within_means(struct view view, term value)
{
    return fits_bits(view, value, AFFORDABLE_BITS);
}

/* The output's writes since the strings parted, and the one before, which may be made twice. */
static extent_vec payments_of(struct view view, const struct path *path)
{
    const term parting = parting_of(path);
    extent_vec payments = writes_of(view, path, AFTER, PAID_WRITES, parting);

    if (parting != NULL && is_among(parting, PAID_WRITES))
        VEC_PUSH(view.sim->arena, &payments, change_of(parting).extent);
    return payments;
}

/* It is low, or not far above the start of a write that the output has made. */
static bool is_near_payment(struct view view, term address, const extent_vec *payments)
{
    VEC_EACH (each, payments)
        if (term_is_number(each->length) &&
            is_within_means(view, term_binary(view.sim->terms, OP_SUB, address, each->start)))
            return true;
    return is_within_means(view, address);
}

bool is_address_paid(struct view view, const struct path *path, term address)
{
    const extent_vec payments = payments_of(view, path);

    return is_near_payment(view, address, &payments);
}

/* The position in a source is 0 or 31, unless the source is memory. */
static bool is_paid_for(struct view view, struct change write, const extent_vec *payments)
{
    bool has_length = is_within_means(view, write.extent.length);

    VEC_EACH (each, payments)
        has_length |= each->length == write.extent.length;
    return write.tag != TAG_OWED && has_length &&
           is_near_payment(view, write.extent.start, payments) &&
           is_within_means(view, write.source.position);
}

extent_vec debts_of(struct simulation *sim, const struct path *path)
{
    const struct view view = view_of(sim, path, STORE_MEMORY);
    const term parting = parting_of(path);
    const extent_vec payments = payments_of(view, path);
    extent_vec debts = {0};

    for (term each = spaces_of(path)->strings[STORE_MEMORY][BEFORE];
         each != parting && is_change(each); each = change_of(each).older)
        if (is_among(each, PAID_WRITES | OWED_WRITES) &&
            !is_extent_listed(&payments, change_of(each).extent) &&
            !is_paid_for(view, change_of(each), &payments))
            VEC_PUSH(sim->arena, &debts, change_of(each).extent);
    VEC_EACH (each, &payments)
        subtract_extent(view, &debts, *each);
    return debts;
}

/* The parts of the output's writes that the input has not made, and that `is_harmless` rejects. */
static bool adds_harm(struct view view, const struct path *path, unsigned kinds,
                      bool (*is_harmless)(struct view, const struct path *, struct extent))
{
    const term parting = parting_of(path);
    const extent_vec writes = writes_of(view, path, AFTER, kinds, parting);
    const extent_vec granted = writes_of(view, path, BEFORE, kinds, parting);
    extent_vec added = {0};

    VEC_EACH (each, &writes)
        if (!is_extent_listed(&granted, *each) && !is_harmless(view, path, *each))
            VEC_PUSH(view.sim->arena, &added, *each);
    VEC_EACH (each, &granted)
        subtract_extent(view, &added, *each);
    return added.count > 0;
}

static bool spares_slots(struct view view, const struct path *path, struct extent extent)
{
    (void)path;
    view.sim->premises |= PREMISE_MEMORY_SAFE;
    return is_clear_of_slots(view, extent);
}

bool may_trespass(struct simulation *sim, const struct path *path)
{
    return sim->fn[BEFORE]->program->memory_safe &&
           adds_harm(view_of(sim, path, STORE_MEMORY), path, PLAIN_WRITES, spares_slots);
}

/* It starts low, or not far above a write of the input, and is short or as long as such a write. */
static bool is_cheap(struct view view, const struct path *path, struct extent extent)
{
    const extent_vec paid = writes_of(view, path, BEFORE, PAID_WRITES | OWED_WRITES, NULL);
    bool has_start = is_within_means(view, extent.start);
    bool has_length = is_within_means(view, extent.length);

    VEC_EACH (each, &paid) {
        has_start = has_start || is_within_means(view, term_binary(view.sim->terms, OP_SUB,
                                                                   extent.start, each->start));
        has_length |= each->length == extent.length;
    }
    return has_start && has_length;
}

bool may_overspend(struct simulation *sim, const struct path *path)
{
    return adds_harm(view_of(sim, path, STORE_MEMORY), path, PAID_WRITES, is_cheap);
}
