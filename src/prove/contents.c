/* Two strings are compared by pairing equal changes, in order. They can then differ only where an
 * unpaired change lies that no later pair has overwritten. What is left is cut at the ends of the
 * changes, and compared by value. */
#include "prove/contents.h"

#include <string.h>

#include "prove/pointer.h"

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
    return !word_is_negative(measure(view, offset).most);
}

/* The output's memory starts with the spill slots in it, as far as a proof can tell. */
static bool starts_as_zeros(struct view view, struct extent extent)
{
    return view.sim->fn[BEFORE]->program->memory_safe ? is_clear_of_slots(view, extent)
                                                      : is_far_from_wrapping(view, extent.start);
}

struct place trace_place(struct view view, struct place place, term length)
{
    struct terms *terms = view.sim->terms;

    for (unsigned steps = 0; is_change(place.string) && steps < LONGEST_TRACE; steps++) {
        const struct change change = change_of(place.string);
        const struct extent wanted = {place.position, length};

        if (lie_apart(view, change.extent, wanted) ||
            (change.tag == TAG_HELD && view.space != STORE_MEMORY &&
             !lies_inside(view, wanted, change.extent)))
            place.string = change.older;
        else if (sets_contents(place.string) && lies_inside(view, wanted, change.extent))
            place = (struct place){
                change.source.string,
                term_binary(terms, OP_ADD, change.source.position,
                            term_binary(terms, OP_SUB, place.position, change.extent.start))};
        else
            break;
    }
    if (has_tag(place.string, TAG_ZEROS) ||
        (has_tag(place.string, TAG_FRESH) &&
         starts_as_zeros(view, (struct extent){place.position, length})))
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

/* Two equal changes, one of each string. */
struct twins {
    term changes[2];
};

typedef VEC(struct twins) twins_vec;

/* The newest first. */
static twins_vec pair_changes(struct view view, term first, term second, term common)
{
    twins_vec pairs = {0};

    for (; second != common; second = second->args[OLDER]) {
        term twin = first;

        while (twin != common && !are_twins(twin, second))
            twin = twin->args[OLDER];
        if (twin != common) {
            VEC_PUSH(view.sim->arena, &pairs, (struct twins){{twin, second}});
            first = twin->args[OLDER];
        }
    }
    return pairs;
}

struct comparison {
    struct view view;
    bool pairs;   /* it may use find_differences() */
    bool settles; /* and ask it to settle */
    unsigned fuel;
};

static bool compare(struct comparison *how, struct place first, struct place second, term length);

static void drop_settled(struct view view, extent_vec *differences, const term strings[2])
{
    uint32_t kept = 0;

    VEC_EACH (each, differences)
        if (!compare(&(struct comparison){.view = view, .fuel = MOST_PIECES},
                     (struct place){strings[0], each->start},
                     (struct place){strings[1], each->start}, each->length))
            differences->at[kept++] = *each;
    differences->count = kept;
}

/* Turns the differences of two strings into those of two that are made from them. */
static void add_unpaired(struct view view, extent_vec *differences, const term older[2],
                         const term newer[2], bool settles)
{
    for (unsigned k = 0; k < 2; k++)
        for (term each = newer[k]; each != older[k]; each = each->args[OLDER])
            if (!is_extent_listed(differences, change_of(each).extent))
                VEC_PUSH(view.sim->arena, differences, change_of(each).extent);
    if (settles && (older[0] != newer[0] || older[1] != newer[1]))
        drop_settled(view, differences, newer);
}

bool find_differences(struct view view, term first, term second, bool settles,
                      extent_vec *differences)
{
    const term common = common_string(first, second);
    struct twins done = {{common, common}};

    *differences = (extent_vec){0};
    if (common == NULL)
        return false;
    twins_vec pairs = pair_changes(view, first, second, common);
    while (pairs.count > 0) {
        const struct twins next = VEC_POP(&pairs);

        add_unpaired(view, differences, done.changes,
                     (term[]){next.changes[0]->args[OLDER], next.changes[1]->args[OLDER]}, settles);
        const extent_vec old = *differences;
        if (sets_contents(next.changes[0]))
            subtract_extent(view, differences, change_of(next.changes[0]).extent);
        if (settles && differences->count > 0 &&
            (old.count != differences->count ||
             memcmp(old.at, differences->at, old.count * sizeof *old.at) != 0))
            drop_settled(view, differences, next.changes);
        done = next;
    }
    add_unpaired(view, differences, done.changes, (term[]){first, second}, settles);
    return true;
}

/* Whether both have made a write that covers the extent, and only equal changes to it since. */
static bool are_filled_alike(struct view view, term first, term second, struct extent extent)
{
    for (unsigned steps = 0; is_change(first) && is_change(second) && steps < LONGEST_TRACE;
         steps++) {
        if (are_twins(first, second)) {
            if (sets_contents(first) && lies_inside(view, extent, change_of(first).extent))
                return true;
            first = first->args[OLDER];
            second = second->args[OLDER];
        } else if (lie_apart(view, change_of(first).extent, extent)) {
            first = first->args[OLDER];
        } else if (lie_apart(view, change_of(second).extent, extent)) {
            second = second->args[OLDER];
        } else {
            break;
        }
    }
    return false;
}

static bool differ_elsewhere(const struct comparison *how, term first, term second,
                             struct extent extent)
{
    extent_vec differences;

    if (!how->pairs || !find_differences(how->view, first, second, how->settles, &differences))
        return first == second;
    VEC_EACH (each, &differences)
        if (!lie_apart(how->view, *each, extent))
            return are_filled_alike(how->view, first, second, extent);
    return true;
}

static bool compare(struct comparison *how, struct place first, struct place second, term length)
{
    const struct view view = how->view;
    struct terms *terms = view.sim->terms;
    const uint64_t size = term_is_number(length) ? word_clamp(length->number) : UINT64_MAX;
    word cut;

    if (size == 0 || (first.string == second.string && first.position == second.position))
        return true;
    if (how->fuel == 0)
        return false;
    how->fuel--;
    first = trace_place(view, first, length);
    second = trace_place(view, second, length);
    if (first.position == second.position &&
        differ_elsewhere(how, first.string, second.string, (struct extent){first.position, length}))
        return true;
    if (cut_by_newest(view, first, length, &cut) || cut_by_newest(view, second, length, &cut))
        return compare(how, first, second, term_number(terms, cut)) &&
               compare(how, moved_on(view, first, cut), moved_on(view, second, cut),
                       term_offset(terms, length, word_negate(cut)));
    return size <= (view.space == STORE_MEMORY ? WORD_BYTES : 1) &&
           solver_equates(view.sim->solver, terms, view.facts, value_at(view, first, size),
                          value_at(view, second, size), EFFORT_GLANCE);
}

bool hold_the_same(struct view view, struct place first, struct place second, term length)
{
    struct comparison thorough = {view, true, true, MOST_PIECES};

    return compare(&(struct comparison){view, true, false, MOST_PIECES}, first, second, length) ||
           (first.position == second.position &&
            differ_elsewhere(&thorough, first.string, second.string,
                             (struct extent){first.position, length})) ||
           compare(&thorough, first, second, length);
}
