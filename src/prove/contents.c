/* Two strings are compared by pairing equal changes, in order. They can then differ only where an
 * unpaired change lies that no later pair has overwritten. What is left is cut at the ends of the
 * changes, and compared by value. */
#include "prove/contents.h"

enum {
    OLDER,
    START,
    LENGTH,
    SOURCE,
    POSITION,
    CHANGE_OPERANDS,

    LONGEST_TRACE = 1000,
    MOST_PIECES = 400 /* of one comparison */
};

bool is_change(term string)
{
    return string->op == TERM_APPLY && string->tag >= TAG_WRITE && string->tag <= TAG_PATCH;
}

struct change change_of(term string)
{
    const term *args = string->args;

    return (struct change){
        string->tag, args[OLDER], {args[START], args[LENGTH]}, {args[SOURCE], args[POSITION]}};
}

term with_change(struct view view, struct change change)
{
    const term args[] = {change.older, change.extent.start, change.extent.length,
                         change.source.string, change.source.position};

    return term_is(change.extent.length, 0)
               ? change.older
               : term_apply(view.sim->terms, change.tag, WORD_BITS, CHANGE_OPERANDS, args);
}

struct place start_of(struct view view, enum memory_tag tag, uint32_t count, const term *args)
{
    return (struct place){term_apply(view.sim->terms, tag, WORD_BITS, count, args),
                          term_small(view.sim->terms, 0)};
}

struct place any_string(struct view view)
{
    return (struct place){term_variable(view.sim->terms, word_mask(WORD_BITS)),
                          term_small(view.sim->terms, 0)};
}

term common_string(term first, term second)
{
    while (first != second) {
        term *newer = first->id > second->id ? &first : &second;

        if (!is_change(*newer))
            return NULL;
        *newer = (*newer)->args[OLDER];
    }
    return first;
}

static bool has_tag(term string, enum memory_tag tag)
{
    return string->op == TERM_APPLY && string->tag == tag;
}

static bool is_far_from_wrapping(struct view view, term offset)
{
    return !word_is_negative(bounds_of(view.sim->terms, view.facts, offset).most);
}

struct place trace_place(struct view view, struct place place, term length)
{
    struct terms *terms = view.sim->terms;

    for (unsigned steps = 0; is_change(place.string) && steps < LONGEST_TRACE; steps++) {
        const struct change change = change_of(place.string);
        const struct extent wanted = {place.position, length};

        if (lie_apart(view, change.extent, wanted))
            place.string = change.older;
        else if (change.tag == TAG_WRITE && lies_inside(view, wanted, change.extent))
            place = (struct place){
                change.source.string,
                term_binary(terms, OP_ADD, change.source.position,
                            term_binary(terms, OP_SUB, place.position, change.extent.start))};
        else
            break;
    }
    if (has_tag(place.string, TAG_ZEROS) ||
        (has_tag(place.string, TAG_FRESH) && is_far_from_wrapping(view, place.position)))
        return start_of(view, TAG_ZEROS, 0, NULL);
    return place;
}

static bool cut_by_newest(struct view view, struct place place, term length, word *cut)
{
    return is_change(place.string) && find_cut(view, (struct extent){place.position, length},
                                               change_of(place.string).extent, cut);
}

static struct place moved_on(struct view view, struct place place, word distance)
{
    return (struct place){place.string, term_offset(view.sim->terms, place.position, distance)};
}

/* A word that starts with the bytes at a place. A copy of call data does not wrap round. */
static term word_from(struct view view, struct place place)
{
    struct terms *terms = view.sim->terms;
    const uint64_t skipped =
        term_is_number(place.position) ? word_clamp(place.position->number) : UINT64_MAX;

    if (has_tag(place.string, TAG_ZEROS))
        return term_small(terms, 0);
    if (has_tag(place.string, TAG_VALUE) && skipped < WORD_BYTES)
        return term_binary(terms, OP_SHL, term_small(terms, 8 * skipped), place.string->args[0]);
    if (has_tag(place.string, TAG_CALLDATA) && skipped != UINT64_MAX &&
        (skipped == 0 || is_far_from_wrapping(view, place.string->args[0]))) {
        const term offset = term_offset(terms, place.string->args[0], word_of(skipped));

        return pure_term(view.sim, OP_CALLDATALOAD, &offset);
    }
    return term_apply(terms, TAG_LOAD, WORD_BITS, 2, (term[]){place.string, place.position});
}

term value_at(struct view view, struct place place, unsigned size)
{
    struct terms *terms = view.sim->terms;
    const term length = term_small(terms, size);
    word cut;

    place = trace_place(view, place, length);
    if (view.space != STORE_MEMORY)
        return word_from(view, place);
    if (!cut_by_newest(view, place, length, &cut))
        return term_slice(terms, word_from(view, place), WORD_BITS - 8 * size, 8 * size);
    const unsigned rest = size - (unsigned)word_clamp(cut);
    const term high = value_at(view, place, size - rest);
    return term_linear(terms, high, word_power(8 * rest),
                       value_at(view, moved_on(view, place, cut), rest), word_of(1));
}

static bool are_twins(term first, term second)
{
    for (unsigned i = START; i < CHANGE_OPERANDS; i++)
        if (first->args[i] != second->args[i])
            return false;
    return first->tag == second->tag;
}

/* Adds what the changes from `string` down to `end` touch, less what is overwritten. */
static void add_unpaired(struct view view, extent_vec *differences, term string, term end,
                         const extent_vec *overwritten)
{
    for (; string != end; string = string->args[OLDER]) {
        extent_vec left = {0};

        VEC_PUSH(view.sim->arena, &left, change_of(string).extent);
        for (uint32_t i = overwritten->count; i-- > 0 && left.count > 0;)
            subtract_extent(view, &left, overwritten->at[i]);
        VEC_EACH (each, &left)
            VEC_PUSH(view.sim->arena, differences, *each);
    }
}

bool find_differences(struct view view, term first, term second, extent_vec *differences)
{
    const term common = common_string(first, second);
    extent_vec overwritten = {0};

    *differences = (extent_vec){0};
    if (common == NULL)
        return false;
    for (; second != common; second = second->args[OLDER]) {
        term twin = first;

        while (twin != common && !are_twins(twin, second))
            twin = twin->args[OLDER];
        if (twin == common) {
            add_unpaired(view, differences, second, second->args[OLDER], &overwritten);
            continue;
        }
        add_unpaired(view, differences, first, twin, &overwritten);
        first = twin->args[OLDER];
        if (twin->tag == TAG_WRITE)
            VEC_PUSH(view.sim->arena, &overwritten, change_of(twin).extent);
    }
    add_unpaired(view, differences, first, common, &overwritten);
    return true;
}

static bool compare(struct view view, struct place first, struct place second, term length,
                    bool may_widen, unsigned *fuel);

/* With `may_widen`, a difference that lies in the way is itself compared. */
static bool differ_elsewhere(struct view view, term first, term second, struct extent extent,
                             bool may_widen, unsigned *fuel)
{
    extent_vec differences;

    if (!find_differences(view, first, second, &differences))
        return false;
    VEC_EACH (each, &differences)
        if (!lie_apart(view, *each, extent) &&
            !(may_widen && compare(view, (struct place){first, each->start},
                                   (struct place){second, each->start}, each->length, false, fuel)))
            return false;
    return true;
}

static bool compare(struct view view, struct place first, struct place second, term length,
                    bool may_widen, unsigned *fuel)
{
    struct terms *terms = view.sim->terms;
    const uint64_t size = term_is_number(length) ? word_clamp(length->number) : UINT64_MAX;
    word cut;

    if (size == 0 || (first.string == second.string && first.position == second.position))
        return true;
    if (*fuel == 0)
        return false;
    --*fuel;
    first = trace_place(view, first, length);
    second = trace_place(view, second, length);
    if (first.position == second.position &&
        differ_elsewhere(view, first.string, second.string, (struct extent){first.position, length},
                         may_widen, fuel))
        return true;
    if (cut_by_newest(view, first, length, &cut) || cut_by_newest(view, second, length, &cut))
        return compare(view, first, second, term_number(terms, cut), may_widen, fuel) &&
               compare(view, moved_on(view, first, cut), moved_on(view, second, cut),
                       term_offset(terms, length, word_negate(cut)), may_widen, fuel);
    return size <= (view.space == STORE_MEMORY ? WORD_BYTES : 1) &&
           solver_equates(view.sim->solver, terms, view.facts, value_at(view, first, size),
                          value_at(view, second, size), EFFORT_GLANCE);
}

bool hold_the_same(struct view view, struct place first, struct place second, term length)
{
    unsigned fuel = MOST_PIECES;

    return compare(view, first, second, length, true, &fuel);
}
