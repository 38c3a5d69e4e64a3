/* The table of terms, and the normal form of sums and slices.
 *
 * All that is linear is one sum with its parts in order: additions, negations, products with a
 * number, left shifts, and the OR of words that share no bit. Masks and right shifts are slices. */
#include "prove/term.h"

#include <string.h>

enum {
    LONGEST_OPENED = 12, /* a longer sum is one part of those that it enters */
    MOST_PARTS = 2 * LONGEST_OPENED,
    DEEPEST_SUBSTITUTION = 400
};

static bool same_fields(term a, const struct term *b)
{
    if (a->op != b->op || a->count != b->count || a->tag != b->tag || a->low != b->low ||
        a->width != b->width || !word_equal(a->number, b->number) || !word_equal(a->may, b->may))
        return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (a->args[i] != b->args[i] ||
            (a->op == TERM_SUM && !word_equal(a->factors[i], b->factors[i])))
            return false;
    return true;
}

static uint64_t hash_word(uint64_t hash, word value)
{
    return hash_mix(hash_mix(hash, value.limb[0] + 3 * value.limb[1]),
                    value.limb[2] + 3 * value.limb[3]);
}

term term_intern(struct terms *terms, struct term fields)
{
    uint64_t hash = hash_mix(fields.op | (uint64_t)fields.low << 16 | (uint64_t)fields.width << 32,
                             fields.tag << 1);
    uint32_t cursor = 0;

    if (word_is(fields.may, 0))
        fields = (struct term){.op = TERM_NUMBER};
    if (fields.op == TERM_NUMBER)
        hash = 0;
    hash = hash_word(hash, fields.number);
    for (uint32_t i = 0; i < fields.count; i++) {
        hash = hash_mix(hash, fields.args[i]->id);
        if (fields.op == TERM_SUM)
            hash = hash_word(hash, fields.factors[i]);
    }
    for (uint32_t id; (id = table_probe(&terms->index, hash, &cursor)) != NO_ID;)
        if (same_fields(terms->all.at[id], &fields))
            return terms->all.at[id];
    fields.id = terms->all.count;
    fields.mark = fields.op == TERM_SUM || fields.op == TERM_SLICE ? fields.args[0]->mark
                                                                   : (uint64_t)1 << fields.id % 64;
    if (fields.count > 0)
        fields.args = arena_copy(terms->arena, fields.args, fields.count, sizeof(term));
    if (fields.op == TERM_SUM)
        fields.factors = arena_copy(terms->arena, fields.factors, fields.count, sizeof(word));
    VEC_PUSH(terms->arena, &terms->all, arena_copy(terms->arena, &fields, 1, sizeof fields));
    table_add(terms->arena, &terms->index, hash, fields.id);
    return VEC_LAST(&terms->all);
}

term term_number(struct terms *terms, word number)
{
    return term_intern(terms, (struct term){.op = TERM_NUMBER, .number = number, .may = number});
}

term term_small(struct terms *terms, uint64_t number)
{
    return term_number(terms, word_of(number));
}

term term_variable(struct terms *terms, word may)
{
    return term_intern(terms,
                       (struct term){.op = TERM_VARIABLE, .tag = terms->all.count, .may = may});
}

term term_apply(struct terms *terms, uint64_t tag, unsigned bits, uint32_t count, const term *args)
{
    return term_intern(
        terms,
        (struct term){
            .op = TERM_APPLY, .tag = tag, .count = count, .args = args, .may = word_mask(bits)});
}

/* `factor` times the bits of `base` from `low` up to `high`. */
struct part {
    term base;
    unsigned low;
    unsigned high;
    word factor;
};

struct parts {
    word constant;
    uint32_t count;
    struct part at[MOST_PARTS]; /* by the ID of the base */
};

static word times(word a, word b)
{
    return word_is(b, 1) ? a : word_is(a, 1) ? b : word_mul(a, b, NULL);
}

static void add_part(struct parts *parts, term value, word factor)
{
    const struct part part =
        value->op == TERM_SLICE
            ? (struct part){value->args[0], value->low, value->low + value->width, factor}
            : (struct part){value, 0, word_bit_length(value->may), factor};
    uint32_t place = parts->count++;

    for (; place > 0 && parts->at[place - 1].base->id > part.base->id; place--)
        parts->at[place] = parts->at[place - 1];
    parts->at[place] = part;
}

/* What is known of a sum would be lost in its multiple, so only a shift is spread over its parts.
 */
static bool opens(term value, word factor)
{
    return value->op == TERM_SUM && value->count <= LONGEST_OPENED &&
           (word_is_power(word_magnitude(factor)) ||
            (value->count == 1 && word_is(value->number, 0)));
}

static void add_parts(struct parts *parts, term value, word factor)
{
    if (word_is(factor, 0))
        return;
    if (!term_is_number(value) && !opens(value, factor)) {
        add_part(parts, value, factor);
        return;
    }
    parts->constant = word_add(parts->constant, times(value->number, factor));
    for (uint32_t i = 0; i < value->count; i++)
        add_part(parts, value->args[i], times(value->factors[i], factor));
}

/* A slice as it stands, or the whole word. */
static term plain_slice(struct terms *terms, term base, unsigned low, unsigned high)
{
    if (low == 0 && high >= word_bit_length(base->may))
        return base;
    return term_intern(
        terms, (struct term){.op = TERM_SLICE,
                             .count = 1,
                             .args = &base,
                             .low = (uint16_t)low,
                             .width = (uint16_t)(high - low),
                             .may = word_and(word_shr(base->may, low), word_mask(high - low))});
}

struct sum {
    uint32_t count;
    term args[2 * MOST_PARTS];
    word factors[2 * MOST_PARTS];
};

static void append_run(struct terms *terms, struct sum *sum, const struct part *run)
{
    if (word_is(run->factor, 0))
        return;
    sum->args[sum->count] = plain_slice(terms, run->base, run->low, run->high);
    sum->factors[sum->count] = run->factor;
    sum->count += !term_is_number(sum->args[sum->count]);
}

/* Gives each bit of one base its total weight, and makes a part of each run in which the weight
 * doubles from bit to bit. */
static void append_base(struct terms *terms, struct sum *sum, const struct part *parts,
                        uint32_t count)
{
    const unsigned top = word_bit_length(parts->base->may);
    struct part run = {.base = parts->base};

    while (run.high < top) {
        const unsigned bit = run.high;
        unsigned next = top;
        word weight = word_of(0);

        for (const struct part *part = parts; part < parts + count; part++) {
            if (part->high > bit)
                next = MIN_OF(next, part->low > bit ? part->low : part->high);
            if (part->low <= bit && bit < part->high)
                weight = word_add(weight, word_shl(part->factor, bit - part->low));
        }
        if (!word_equal(weight, word_shl(run.factor, bit - run.low))) {
            append_run(terms, sum, &run);
            run = (struct part){parts->base, bit, bit, weight};
        }
        run.high = next;
    }
    append_run(terms, sum, &run);
}

static void bound_sum(struct term *sum)
{
    word bits = sum->number;
    word most = sum->number;
    unsigned zeros = WORD_BITS;
    bool wraps = false;

    sum->packed = true;
    for (uint32_t i = 0; i < sum->count; i++) {
        word high = word_of(0);
        const word part = word_is(sum->factors[i], 1)
                              ? sum->args[i]->may
                              : word_mul(sum->args[i]->may, sum->factors[i], &high);

        sum->packed &= (term_is_boolean(sum->args[i]) || word_is_power(sum->factors[i])) &&
                       word_is(word_and(bits, part), 0);
        bits = word_or(bits, part);
        most = word_add(most, part);
        wraps |= !word_is(high, 0) || word_less(most, part);
        zeros = MIN_OF(zeros, word_trailing_zeros(part));
    }
    const word span = word_mask(wraps ? WORD_BITS : word_bit_length(most));
    sum->may =
        sum->packed ? bits : word_and(span, word_or(word_not(word_mask(zeros)), sum->number));
}

term term_linear(struct terms *terms, term first, word first_factor, term second,
                 word second_factor)
{
    struct parts parts;
    struct sum sum;

    parts.constant = word_of(0);
    parts.count = sum.count = 0;
    add_parts(&parts, first, first_factor);
    add_parts(&parts, second, second_factor);
    for (uint32_t i = 0, end = 0; i < parts.count; i = end) {
        while (end < parts.count && parts.at[end].base == parts.at[i].base)
            end++;
        append_base(terms, &sum, &parts.at[i], end - i);
    }
    if (sum.count == 0)
        return term_number(terms, parts.constant);
    if (sum.count == 1 && word_is(sum.factors[0], 1) && word_is(parts.constant, 0))
        return sum.args[0];

    struct term fields = {.op = TERM_SUM,
                          .count = sum.count,
                          .args = sum.args,
                          .factors = sum.factors,
                          .number = parts.constant};
    bound_sum(&fields);
    return term_intern(terms, fields);
}

term term_scale(struct terms *terms, term value, word factor)
{
    return term_linear(terms, value, factor, value, word_of(0));
}

term term_offset(struct terms *terms, term value, word offset)
{
    return term_linear(terms, value, word_of(1), term_number(terms, offset), word_of(1));
}

static word slice_word(word value, unsigned low, unsigned high)
{
    return word_and(word_shr(value, low), word_mask(high - low));
}

/* Adds to `total` the bits from `low` up to `high` of value * 2^shift. */
static term add_shifted(struct terms *terms, term total, term value, unsigned shift, unsigned low,
                        unsigned high)
{
    const unsigned from = MAX_OF(low, shift);

    if (from >= high)
        return total;
    return term_linear(terms, total, word_of(1),
                       term_slice(terms, value, from - shift, high - from), word_power(from - low));
}

static term slice_packed(struct terms *terms, term sum, unsigned low, unsigned high)
{
    term total = term_number(terms, slice_word(sum->number, low, high));

    for (uint32_t i = 0; i < sum->count; i++)
        total = term_is_boolean(sum->args[i])
                    ? term_linear(terms, total, word_of(1), sum->args[i],
                                  slice_word(sum->factors[i], low, high))
                    : add_shifted(terms, total, sum->args[i], word_trailing_zeros(sum->factors[i]),
                                  low, high);
    return total;
}

/* The sign is kept, though those bits are then shifted out, so that factors stay small. */
static word shift_down(word value, unsigned bits)
{
    return word_is_negative(value) ? word_not(word_shr(word_not(value), bits))
                                   : word_shr(value, bits);
}

/* A sum whose factors all end in `zeros` zeros is a shifted sum, above the end of its number. */
static term slice_shifted(struct terms *terms, term sum, unsigned zeros, unsigned low,
                          unsigned high)
{
    const word end = word_and(sum->number, word_mask(zeros));
    term inner = term_number(terms, shift_down(sum->number, zeros));

    for (uint32_t i = 0; i < sum->count; i++)
        inner =
            term_linear(terms, inner, word_of(1), sum->args[i], shift_down(sum->factors[i], zeros));
    return add_shifted(terms, term_number(terms, slice_word(end, low, high)), inner, zeros, low,
                       high);
}

static uint32_t count_parts(term value)
{
    return value->op == TERM_SUM ? value->count + !word_is(value->number, 0) : 1;
}

/* The sum without what it adds above its lowest `bits`. */
static term without_multiples(struct terms *terms, term sum, unsigned bits)
{
    term rest = sum;

    if (word_trailing_zeros(sum->number) >= bits && !word_is(sum->number, 0))
        rest = term_offset(terms, rest, word_negate(sum->number));
    for (uint32_t i = 0; i < sum->count; i++)
        if (word_trailing_zeros(sum->factors[i]) >= bits && !opens(sum->args[i], sum->factors[i]))
            rest = term_linear(terms, rest, word_of(1), sum->args[i], word_negate(sum->factors[i]));
    return rest;
}

term term_slice(struct terms *terms, term value, unsigned low, unsigned width)
{
    const unsigned top = word_bit_length(value->may);
    const unsigned high = MIN_OF(low + width, top);
    unsigned zeros = WORD_BITS;

    if (low >= high)
        return term_small(terms, 0);
    if (low == 0 && high == top)
        return value;
    if (term_is_number(value))
        return term_number(terms, slice_word(value->number, low, high));
    if (value->op == TERM_SLICE)
        return plain_slice(terms, value->args[0], value->low + low, value->low + high);
    if (value->op != TERM_SUM)
        return plain_slice(terms, value, low, high);
    if (value->packed)
        return slice_packed(terms, value, low, high);
    const term rest =
        value->count <= LONGEST_OPENED ? without_multiples(terms, value, high) : value;
    if (count_parts(rest) < count_parts(value))
        return term_slice(terms, rest, low, high - low);
    for (uint32_t i = 0; i < value->count; i++)
        zeros = word_is_power(word_magnitude(value->factors[i]))
                    ? MIN_OF(zeros, word_trailing_zeros(value->factors[i]))
                    : 0;
    return zeros > 0 ? slice_shifted(terms, value, zeros, low, high)
                     : plain_slice(terms, value, low, high);
}

struct substitution {
    struct terms *terms;
    uint32_t oldest;   /* no term with a lower ID changes */
    struct table done; /* from an ID to that of its result */
};

static term substitute(struct substitution *state, term value, unsigned depth)
{
    struct terms *terms = state->terms;
    const uint32_t known = table_get(&state->done, value->id);

    if (known != NO_ID)
        return terms->all.at[known];
    if (value->id < state->oldest || value->count == 0)
        return value;
    if (depth == DEEPEST_SUBSTITUTION)
        return NULL;
    term *args = ARENA_NEW(terms->arena, term, value->count);
    for (uint32_t i = 0; i < value->count; i++)
        if ((args[i] = substitute(state, value->args[i], depth + 1)) == NULL)
            return NULL;
    const term result = memcmp(args, value->args, value->count * sizeof(term)) == 0
                            ? value
                            : term_rebuild(terms, value, args);
    table_add(terms->arena, &state->done, value->id, result->id);
    return result;
}

term term_substitute(struct terms *terms, term value, uint32_t count, const term *from,
                     const term *to)
{
    struct substitution state = {.terms = terms, .oldest = NO_ID};

    for (uint32_t i = 0; i < count; i++) {
        state.oldest = MIN_OF(state.oldest, from[i]->id);
        table_set(terms->arena, &state.done, from[i]->id, to[i]->id);
    }
    return substitute(&state, value, 0);
}
