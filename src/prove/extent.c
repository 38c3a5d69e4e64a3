/* Two extents are compared by the bounds of the distance between their starts. */
#include "prove/extent.h"

enum {
    DEEPEST_MAPPING = 6,
    DEEPEST_SUM = 5,
    MOST_INNER_SUMS = 4,
    NARROW_BITS = 248 /* bounds that are no further apart are not worth a search */
};

static const word ONE = {{1}};

/* How many times `inner` can be taken from `sum` before one of its parts runs out; or 0. */
static word factor_within(term sum, term inner)
{
    word least = word_mask(WORD_BITS);
    bool negates = false;
    uint32_t found = 0;

    for (uint32_t i = 0; i < sum->count && found < inner->count; i++) {
        if (sum->args[i] != inner->args[found])
            continue;
        const word own = inner->factors[found];
        const word times = word_div(word_magnitude(sum->factors[i]), word_magnitude(own), NULL);
        const bool is_opposite = word_is_negative(own) != word_is_negative(sum->factors[i]);

        if (found++ > 0 && is_opposite != negates)
            return word_of(0);
        negates = is_opposite;
        least = word_less(times, least) ? times : least;
    }
    return found < inner->count ? word_of(0) : negates ? word_negate(least) : least;
}

/* A sum that a fact keeps within bounds, without its number; or NULL. A comparison bounds a
 * difference. */
static term bounded_sum(struct view view, const struct fact *fact, struct bounds *bounds)
{
    struct terms *terms = view.sim->terms;
    const bool denies = fact->truth->op == OP_ISZERO;
    const term test = denies ? fact->truth->args[0] : fact->truth;

    if (test->op == OP_LT && !term_is_number(test->args[0]) && !term_is_number(test->args[1])) {
        *bounds = (struct bounds){word_of(!denies),
                                  bounds_of(terms, view.facts, test->args[!denies]).most};
        return term_binary(terms, OP_SUB, test->args[!denies], test->args[denies]);
    }
    if (fact->subject->op != TERM_SUM)
        return NULL;
    *bounds = fact->bounds;
    if (!word_is_negative(bounds->most))
        return fact->subject;
    const term bare = term_offset(terms, fact->subject, word_negate(fact->subject->number));
    *bounds = bounds_of(terms, view.facts, bare);
    return bare;
}

static bool is_wide(struct bounds bounds)
{
    return word_bit_length(word_sub(bounds.most, bounds.least)) > NARROW_BITS;
}

/* The parts of a sum bound it well only if they all count the same way. */
static bool is_loose(term value, struct bounds bounds)
{
    for (uint32_t i = 1; value->op == TERM_SUM && i < value->count; i++)
        if (word_is_negative(value->factors[i]) != word_is_negative(value->factors[0]))
            return true;
    return is_wide(bounds);
}

/* It measures the sums under slices first. Each lesser sum that it then finds gives way to a
 * variable with its bounds. */
static struct bounds measure_at(struct view view, term value, unsigned depth)
{
    struct terms *terms = view.sim->terms;
    const struct fact *facts = view.facts;
    struct bounds bounds = bounds_of(terms, facts, value);
    unsigned found = 0;
    uint64_t marks = 0;

    if (!is_loose(value, bounds) || depth == DEEPEST_SUM ||
        (value->op != TERM_SUM && value->op != TERM_SLICE))
        return bounds;
    for (uint32_t i = 0; i < value->count; i++)
        marks |= value->args[i]->mark;
    for (uint32_t i = 0; i < value->count; i++)
        if (value->args[i]->op == TERM_SUM || value->args[i]->op == TERM_SLICE)
            facts = fact_of_bounds(terms, facts, value->args[i],
                                   measure_at(view, value->args[i], depth + 1));
    if (facts != view.facts)
        bounds = bounds_of(terms, facts, value);
    for (const struct fact *fact = view.facts; fact != NULL && value->op == TERM_SUM &&
                                               is_loose(value, bounds) && found < MOST_INNER_SUMS;
         fact = fact->older) {
        struct bounds known;
        const term inner = (fact->marks & marks) != 0 ? bounded_sum(view, fact, &known) : NULL;

        if (inner == NULL || inner->op != TERM_SUM || word_is_negative(known.most) ||
            (inner->count == value->count && !is_wide(bounds)))
            continue;
        const word factor = factor_within(value, inner);
        if (word_is(factor, 0))
            continue;
        const term name = term_variable(terms, word_mask(word_bit_length(known.most)));
        facts = fact_of_bounds(terms, facts, name, known);
        value = term_linear(terms, term_linear(terms, value, ONE, inner, word_negate(factor)), ONE,
                            name, factor);
        facts = fact_of_bounds(terms, facts, value, bounds);
        bounds = bounds_of(terms, facts, value);
        found++;
    }
    return bounds;
}

/* Only the last attempt at a step asks Z3 about addresses. */
static bool is_shown_between(struct view view, term value, word least, word most)
{
    struct simulation *sim = view.sim;
    struct terms *terms = sim->terms;

    return sim->most_effort == EFFORT_UTMOST && value->op == TERM_SUM &&
           solver_shows(sim->solver, terms, view.facts,
                        term_at_most(terms, term_offset(terms, value, word_negate(least)),
                                     term_number(terms, word_sub(most, least))),
                        word_is(least, 0) ? EFFORT_FULL : EFFORT_GUESS);
}

struct bounds measure(struct view view, term value)
{
    const struct bounds bounds = measure_at(view, value, 0);
    const struct bounds far = {word_of(FAR_ZONE), word_mask(NARROW_BITS)};

    return is_wide(bounds) && is_shown_between(view, value, far.least, far.most) ? far : bounds;
}

bool fits_bits(struct view view, term value, unsigned bits)
{
    const struct bounds bounds = measure_at(view, value, 0);

    return word_bit_length(bounds.most) <= bits ||
           (word_bit_length(bounds.least) <= bits &&
            is_shown_between(view, value, word_of(0), word_mask(bits)));
}

struct extent extent_at(struct view view, word start, word length)
{
    return (struct extent){term_number(view.sim->terms, start),
                           term_number(view.sim->terms, length)};
}

struct bounds length_of(struct view view, struct extent extent)
{
    struct bounds bounds = measure(view, extent.length);
    const word paid = word_power(MEMORY_BITS);

    if (term_is_number(extent.length) || !word_less(paid, bounds.most))
        return bounds;
    view.sim->premises |= PREMISE_GAS;
    return (struct bounds){word_less(paid, bounds.least) ? paid : bounds.least, paid};
}

static bool is_hash(term value)
{
    return value->op == TERM_APPLY && (value->tag == TAG_HASH || value->tag == TAG_LONG_HASH);
}

static struct bounds distance(struct view view, term from, term to, unsigned depth);

static bool inputs_differ(struct view view, term first, term second, unsigned depth)
{
    if (first->tag != TAG_HASH || second->tag != TAG_HASH || depth == DEEPEST_MAPPING)
        return false;
    for (uint32_t i = 0; i < MIN_OF(first->count, second->count); i++)
        if (!word_is(distance(view, first->args[i], second->args[i], depth + 1).least, 0))
            return true;
    return false;
}

/* Whether a sum, less its number, is a hash, its negation, or the difference of two. */
static bool is_of_hashes(term sum)
{
    for (uint32_t i = 0; i < sum->count; i++)
        if (!is_hash(sum->args[i]) || !word_is(word_magnitude(sum->factors[i]), 1))
            return false;
    return sum->count == 1 || (sum->count == 2 && !word_equal(sum->factors[0], sum->factors[1]));
}

static struct bounds distance(struct view view, term from, term to, unsigned depth)
{
    const term way = term_binary(view.sim->terms, OP_SUB, to, from);
    const word gap = word_power(KECCAK_GAP_BITS);
    const bool is_hashed = is_hash(way) || (way->op == TERM_SUM && is_of_hashes(way) &&
                                            word_less(word_magnitude(way->number), gap));
    const bool is_pair = is_hashed && way->op == TERM_SUM && way->count == 2;

    if (!is_hashed || (is_pair && word_is(way->number, 0) &&
                       !inputs_differ(view, way->args[0], way->args[1], depth)))
        return measure(view, way);
    view.sim->premises |= PREMISE_KECCAK;
    return is_pair ? (struct bounds){ONE, word_negate(ONE)}
                   : (struct bounds){word_add(way->number, gap), word_sub(way->number, gap)};
}

bool lie_apart(struct view view, struct extent first, struct extent second)
{
    const word first_most = length_of(view, first).most;
    const word second_most = length_of(view, second).most;

    if (word_is(first_most, 0) || word_is(second_most, 0))
        return true;
    const struct bounds way = distance(view, first.start, second.start, 0);
    return (!word_less(way.least, first_most) && !word_less(word_negate(second_most), way.most)) ||
           (view.space == STORE_MEMORY &&
            term_is_number(first.start) != term_is_number(second.start) &&
            !word_less(word_negate(second_most), first_most) &&
            is_shown_between(view, term_binary(view.sim->terms, OP_SUB, second.start, first.start),
                             first_most, word_negate(second_most))) ||
           (view.space != STORE_MEMORY &&
            word_is(word_and(zones_touched(view, first), zones_touched(view, second)), 0));
}

bool lies_inside(struct view view, struct extent inner, struct extent outer)
{
    const word size = length_of(view, inner).most;

    if (word_is(size, 0) || (inner.start == outer.start && inner.length == outer.length))
        return true;
    const word room = length_of(view, outer).least;
    return !word_less(room, size) &&
           !word_less(word_sub(room, size), distance(view, outer.start, inner.start, 0).most);
}

bool find_cut(struct view view, struct extent extent, struct extent other, word *cut)
{
    const term way = term_binary(view.sim->terms, OP_SUB, other.start, extent.start);

    if (!term_is_number(way) || !term_is_number(extent.length))
        return false;
    *cut = way->number;
    if (!word_is(*cut, 0) && word_less(*cut, extent.length->number))
        return true;
    *cut = word_add(*cut, other.length->number);
    return term_is_number(other.length) && !word_is(*cut, 0) &&
           word_less(*cut, extent.length->number);
}

struct extent before_cut(struct view view, struct extent extent, word cut)
{
    return (struct extent){extent.start, term_number(view.sim->terms, cut)};
}

struct extent after_cut(struct view view, struct extent extent, word cut)
{
    return (struct extent){term_offset(view.sim->terms, extent.start, cut),
                           term_offset(view.sim->terms, extent.length, word_negate(cut))};
}

/* It cuts at most twice, since `gone` has two ends. */
static void keep_outside(struct view view, extent_vec *kept, struct extent extent,
                         struct extent gone)
{
    word cut;

    if (lies_inside(view, extent, gone))
        return;
    if (term_is_number(gone.length) && find_cut(view, extent, gone, &cut)) {
        keep_outside(view, kept, before_cut(view, extent, cut), gone);
        keep_outside(view, kept, after_cut(view, extent, cut), gone);
    } else {
        VEC_PUSH(view.sim->arena, kept, extent);
    }
}

void subtract_extent(struct view view, extent_vec *list, struct extent gone)
{
    extent_vec kept = {0};

    VEC_EACH (each, list)
        keep_outside(view, &kept, *each, gone);
    *list = kept;
}

static word far_start(enum store space)
{
    return space == STORE_MEMORY ? word_of(FAR_ZONE) : word_power(LOW_SLOT_BITS);
}

word all_zones(enum store space)
{
    return word_or(word_mask(space == STORE_MEMORY ? FAR_ZONE : 1), word_power(FAR_ZONE));
}

static unsigned zone_of(enum store space, word address)
{
    if (!word_less(address, far_start(space)))
        return FAR_ZONE;
    return space == STORE_MEMORY ? (unsigned)word_clamp(address) : 0;
}

word zones_touched(struct view view, struct extent extent)
{
    const word size = length_of(view, extent).most;
    const struct bounds start = distance(view, term_small(view.sim->terms, 0), extent.start, 0);
    const word last = word_add(start.most, word_sub(size, ONE));

    if (word_is(size, 0))
        return size;
    if (word_less(last, start.most))
        return all_zones(view.space);
    return word_and(all_zones(view.space), word_xor(word_mask(zone_of(view.space, last) + 1),
                                                    word_mask(zone_of(view.space, start.least))));
}

extent_vec extents_of_zones(struct view view, word zones)
{
    const word far = far_start(view.space);
    extent_vec list = {0};

    for (word near = word_and(zones, word_mask(FAR_ZONE)); !word_is(near, 0);) {
        const unsigned low = word_trailing_zeros(near);
        const unsigned count = word_trailing_zeros(word_not(word_shr(near, low)));

        VEC_PUSH(view.sim->arena, &list,
                 extent_at(view, word_of(low), view.space == STORE_MEMORY ? word_of(count) : far));
        near = word_and(near, word_not(word_mask(low + count)));
    }
    if (word_bit(zones, FAR_ZONE))
        VEC_PUSH(view.sim->arena, &list, extent_at(view, far, word_negate(far)));
    return list;
}
