/* Intervals come from facts and pass up through operations. Each word has two, one as unsigned and
 * one as signed, so that a small word of either sign has a short one. */
#include "prove/fact.h"

enum {
    MOST_VISITS = 400, /* for one question */
    MEMO_SIZE = 256,
    DEEPEST_ORDER = 1,
    MOST_OPERANDS = 3,
    MOST_GAPS = 8
};

static const word ZERO = {{0}};
static const word ONE = {{1}};
static const word SIGN = {{0, 0, 0, (uint64_t)1 << 63}};
static const word ONES = {{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}};

struct estimate {
    struct bounds plain;
    struct bounds biased; /* of the word plus 2^255 */
};

/* The words from `first` up to `last`, passing through 0 if that is the lesser. */
struct arc {
    word first;
    word last;
};

struct bounder {
    struct terms *terms;
    const struct fact *facts;
    const struct fact *ignored;
    unsigned visits;
    unsigned orders; /* how many comparisons it has followed to get here */
};

/* The latest results, by the low bits of their terms' IDs. */
struct bounds_memo {
    struct question {
        term value;
        const struct fact *facts;
        const struct fact *ignored;
    } questions[MEMO_SIZE];
    struct estimate *answers;
};

static struct estimate bound(struct bounder *bounder, term value);

static word lesser(word a, word b)
{
    return word_less(a, b) ? a : b;
}

static word greater(word a, word b)
{
    return word_less(a, b) ? b : a;
}

static bool is_exact(struct bounds bounds)
{
    return word_equal(bounds.least, bounds.most);
}

static void narrow(struct bounds *bounds, word least, word most)
{
    *bounds = (struct bounds){greater(bounds->least, least), lesser(bounds->most, most)};
}

/* An arc through 0 has two pieces, and helps if the bounds rule one out. */
static void narrow_to_arc(struct bounds *bounds, struct arc arc)
{
    const bool is_whole = !word_less(arc.last, arc.first);
    const bool lacks_top = word_less(bounds->most, arc.first);
    const bool lacks_bottom = word_less(arc.last, bounds->least);

    if (is_whole || lacks_bottom)
        bounds->least = greater(bounds->least, arc.first);
    if (is_whole || lacks_top)
        bounds->most = lesser(bounds->most, arc.last);
}

static void confine(struct estimate *known, struct arc arc)
{
    narrow_to_arc(&known->plain, arc);
    narrow_to_arc(&known->biased,
                  (struct arc){word_xor(arc.first, SIGN), word_xor(arc.last, SIGN)});
}

static struct arc signed_arc(struct estimate known)
{
    return (struct arc){word_xor(known.biased.least, SIGN), word_xor(known.biased.most, SIGN)};
}

static struct arc shorter_arc(struct estimate known)
{
    return word_less(word_sub(known.biased.most, known.biased.least),
                     word_sub(known.plain.most, known.plain.least))
               ? signed_arc(known)
               : (struct arc){known.plain.least, known.plain.most};
}

static void reconcile(struct estimate *known)
{
    confine(known, (struct arc){known->plain.least, known->plain.most});
    confine(known, signed_arc(*known));
}

/* How far a signed word may lie below 0, and above. */
static word depth_of(struct estimate known)
{
    return word_sub(SIGN, lesser(known.biased.least, SIGN));
}

static word height_of(struct estimate known)
{
    return word_sub(greater(known.biased.most, SIGN), SIGN);
}

static word size_of(struct estimate known)
{
    return greater(depth_of(known), height_of(known));
}

static void confine_about_zero(struct estimate *known, word depth, word height)
{
    if (!word_is_negative(word_or(depth, height)))
        confine(known, (struct arc){word_negate(depth), height});
}

/* The sum is `start` plus something from 0 to `span`, unless that could go all the way round. */
static void bound_sum(struct bounder *bounder, term sum, struct estimate *known)
{
    word start = sum->number;
    word span = ZERO;

    for (uint32_t i = 0; i < sum->count; i++) {
        const struct arc part = shorter_arc(bound(bounder, sum->args[i]));
        const word factor = sum->factors[i];
        word high;
        const word reach = word_mul(word_sub(part.last, part.first), word_magnitude(factor), &high);

        start = word_add(start,
                         word_mul(word_is_negative(factor) ? part.last : part.first, factor, NULL));
        span = word_add(span, reach);
        if (!word_is(high, 0) || word_less(span, reach))
            return;
    }
    confine(known, (struct arc){start, word_add(start, span)});
}

static void bound_product(term value, struct estimate a, struct estimate b, struct estimate *known)
{
    word high;
    const word most = word_mul(a.plain.most, b.plain.most, &high);

    if (value->op == TERM_OVERFLOW) {
        narrow(&known->plain, ZERO, high);
    } else if (word_is(high, 0)) {
        narrow(&known->plain, word_mul(a.plain.least, b.plain.least, NULL), most);
    } else {
        const word size = word_mul(size_of(a), size_of(b), &high);

        if (word_is(high, 0))
            confine_about_zero(known, size, size);
    }
}

/* The bits of a slice follow the whole word's, as long as those above it stay the same. */
static void bound_slice(term slice, struct arc whole, struct estimate *known)
{
    const word first = word_shr(whole.first, slice->low);
    const word steps = word_shr(word_sub(whole.last, whole.first), slice->low);
    const word mask = word_mask(slice->width);
    const word last = word_and(word_shr(whole.last, slice->low), mask);

    if (word_less(steps, mask) && !word_less(last, word_and(first, mask)))
        narrow(&known->plain, word_and(first, mask), last);
}

static void bound_unsigned(term value, struct bounds a, struct bounds b, struct bounds *bounds)
{
    switch (value->op) {
    case OP_ISZERO:
        narrow(bounds, ZERO, word_of(word_is(a.least, 0)));
        break;
    case OP_LT:
        narrow(bounds, word_of(word_less(a.most, b.least)), word_of(word_less(a.least, b.most)));
        break;
    case OP_OR:
    case OP_XOR:
        narrow(bounds, value->op == OP_OR ? greater(a.least, b.least) : ZERO,
               word_mask(word_bit_length(word_or(a.most, b.most))));
        break;
    case OP_AND:
        narrow(bounds, ZERO, lesser(a.most, b.most));
        break;
    case OP_MOD:
        narrow(bounds, ZERO, lesser(a.most, word_sub(greater(b.most, ONE), ONE)));
        break;
    case OP_ADDMOD:
    case OP_MULMOD:
        narrow(bounds, ZERO, word_sub(greater(b.most, ONE), ONE));
        break;
    case OP_DIV:
        narrow(bounds, word_is(b.least, 0) ? ZERO : word_div(a.least, b.most, NULL),
               word_div(a.most, greater(b.least, ONE), NULL));
        break;
    case OP_EXP: /* a base of at most 2^k gives at most 2^(k * exponent) */
        if (word_clamp(b.most) < WORD_BITS) {
            const uint64_t bits =
                word_clamp(b.most) * word_bit_length(word_sub(greater(a.most, ONE), ONE));

            if (bits < WORD_BITS)
                narrow(bounds, lesser(a.least, ONE), word_power((unsigned)bits));
        }
        break;
    case TERM_POWER:
        if (word_clamp(a.most) < WORD_BITS)
            narrow(bounds, word_shl(ONE, word_clamp(a.least)), word_shl(ONE, word_clamp(a.most)));
        break;
    case OP_CLZ:
        narrow(bounds, word_of(WORD_BITS - word_bit_length(a.most)),
               word_of(WORD_BITS - word_bit_length(a.least)));
        break;
    default:
        break;
    }
}

/* `a` is of the first operand, and `b` of the last. */
static void bound_operation(term value, struct estimate a, struct estimate b,
                            struct estimate *known)
{
    word size;

    switch (value->op) {
    case OP_MUL:
    case TERM_OVERFLOW:
        bound_product(value, a, b, known);
        break;
    case TERM_CLOSED:
        confine(known, (struct arc){a.plain.least, a.plain.most});
        confine(known, signed_arc(a));
        break;
    case TERM_SLICE:
        bound_slice(value, shorter_arc(a), known);
        break;
    case OP_SDIV:
        size = word_div(size_of(a),
                        word_is_negative(b.plain.most) ? ONE : greater(b.plain.least, ONE), NULL);
        confine_about_zero(known, word_is(word_or(depth_of(a), depth_of(b)), 0) ? ZERO : size,
                           size);
        break;
    case OP_SMOD:
        size = word_sub(greater(size_of(b), ONE), ONE);
        confine_about_zero(known, lesser(depth_of(a), size), lesser(height_of(a), size));
        break;
    case OP_SAR: /* it rounds down */
        size = word_shr(word_sub(depth_of(b), ONE), word_clamp(a.plain.least));
        confine_about_zero(known, word_is(depth_of(b), 0) ? ZERO : word_add(size, ONE),
                           word_shr(height_of(b), word_clamp(a.plain.least)));
        break;
    default:
        bound_unsigned(value, a.plain, b.plain, &known->plain);
    }
}

/* A branch on the value has left a fact in another form. */
static void bound_by_truth(struct bounder *bounder, term value, struct bounds *bounds)
{
    if (term_is_boolean(value) || is_exact(*bounds))
        return;
    if (fact_is_listed(bounder->facts, term_not(bounder->terms, value)))
        *bounds = (struct bounds){ZERO, ZERO};
    else if (fact_is_listed(bounder->facts, term_truth(bounder->terms, value)))
        narrow(bounds, word_power(word_trailing_zeros(value->may)), value->may);
}

static bool is_offset_of(term sum, term value)
{
    return sum->op == TERM_SUM && sum->count == 1 && sum->args[0] == value &&
           word_is(sum->factors[0], 1);
}

static bool have_the_same_parts(term a, term b)
{
    if (a->op != TERM_SUM || b->op != TERM_SUM || a->count != b->count)
        return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (a->args[i] != b->args[i] || !word_equal(a->factors[i], b->factors[i]))
            return false;
    return true;
}

/* If so, `change` is b - a. */
static bool differ_by_a_number(term a, term b, word *change)
{
    if (is_offset_of(b, a))
        *change = b->number;
    else if (is_offset_of(a, b))
        *change = word_negate(a->number);
    else if (a == b || have_the_same_parts(a, b))
        *change = word_sub(b->number, a->number);
    else
        return false;
    return true;
}

static bool has_part(term sum, term part)
{
    for (uint32_t i = 0; sum->op == TERM_SUM && i < sum->count; i++)
        if (sum->args[i] == part)
            return true;
    return sum == part;
}

static bool share_a_part(term a, term b)
{
    for (uint32_t i = 0; a->op == TERM_SUM && i < a->count; i++)
        if (has_part(b, a->args[i]))
            return true;
    return has_part(b, a);
}

/* With d = b - a, a < b just if d is not 0 and a + d does not wrap. */
static void bound_by_difference(struct bounder *bounder, term less, struct bounds a,
                                struct bounds *bounds)
{
    const struct estimate gap =
        bound(bounder, term_binary(bounder->terms, OP_SUB, less->args[1], less->args[0]));

    if (!word_is(gap.plain.least, 0) && !word_less(word_not(gap.plain.most), a.most))
        narrow(bounds, ONE, ONE);
    if (word_less(word_not(gap.plain.least), a.least))
        narrow(bounds, ZERO, ZERO);
    /* Likewise, b + (a - b) is no less than b unless it wraps. */
    if (word_is(height_of(gap), 0) &&
        !word_less(word_not(depth_of(gap)), bound(bounder, less->args[1]).plain.most))
        narrow(bounds, ZERO, ZERO);
}

static void bound_by_operands(struct bounder *bounder, term value, struct estimate *known)
{
    struct estimate args[MOST_OPERANDS];
    term numbers[MOST_OPERANDS];
    bool exact = true;

    for (uint32_t i = 0; i < value->count; i++) {
        args[i] = bound(bounder, value->args[i]);
        if (value->op == OP_OR || (i == 1 && value->op >= OP_DIV && value->op <= OP_SMOD))
            bound_by_truth(bounder, value->args[i], &args[i].plain);
        exact &= is_exact(args[i].plain);
    }
    if (value->op == OP_LT && !exact && share_a_part(value->args[0], value->args[1]))
        bound_by_difference(bounder, value, args[0].plain, &known->plain);
    if (!exact) {
        bound_operation(value, args[0], args[value->count - 1], known);
        return;
    }
    for (uint32_t i = 0; i < value->count; i++)
        numbers[i] = term_number(bounder->terms, args[i].plain.least);
    const term result = term_rebuild(bounder->terms, value, numbers);
    if (term_is_number(result))
        narrow(&known->plain, result->number, result->number);
}

static bool is_slice_of(term part, term whole)
{
    return part->op == TERM_SLICE && whole->op == TERM_SLICE && part->args[0] == whole->args[0] &&
           whole->low <= part->low && part->low + part->width <= whole->low + whole->width;
}

/* What a fact says of a value. Those arcs that leave a gap in the middle are kept for last. */
struct findings {
    struct estimate known;
    struct arc gapped[MOST_GAPS];
    unsigned gaps;
};

/* The arc holds of a term that is `change` less than the value. */
static void note_arc(struct findings *found, struct bounds bounds, word change)
{
    const struct arc arc = {word_add(bounds.least, change), word_add(bounds.most, change)};

    confine(&found->known, arc);
    if (word_is_negative(word_sub(arc.last, arc.first)) && found->gaps < MOST_GAPS)
        found->gapped[found->gaps++] = arc;
}

/* A fact that compares the value with another term passes on that term's bound. */
static void bound_by_order(struct bounder *bounder, term truth, term value, struct findings *found)
{
    const bool strict = truth->op == OP_LT;
    const term less = strict ? truth : truth->op == OP_ISZERO ? truth->args[0] : NULL;
    word change;

    if (less == NULL || less->op != OP_LT || term_is_number(less->args[1]) ||
        bounder->orders == DEEPEST_ORDER)
        return;
    for (unsigned own = 0; own < 2; own++) {
        if (!differ_by_a_number(less->args[own], value, &change))
            continue;
        bounder->orders++;
        const struct bounds other = bound(bounder, less->args[1 - own]).plain;
        bounder->orders--;
        note_arc(found,
                 (own == 0) == strict
                     ? (struct bounds){ZERO, word_sub(other.most, word_of(strict))}
                     : (struct bounds){word_add(other.least, word_of(strict)), ONES},
                 change);
    }
}

/* A sum that is 0 may be added to the value, or taken from it, which helps if that cancels it. */
static void bound_by_equation(struct bounder *bounder, term zero, term value,
                              struct findings *found)
{
    const term first = value->op == TERM_SUM ? value->args[0] : value;

    for (unsigned i = 0; i < 2 && bounder->orders < DEEPEST_ORDER && has_part(zero, first); i++) {
        const term same = term_binary(bounder->terms, i == 0 ? OP_SUB : OP_ADD, value, zero);

        if (share_a_part(same, value))
            continue;
        bounder->orders++;
        confine(&found->known, shorter_arc(bound(bounder, same)));
        bounder->orders--;
    }
}

static void bound_by_fact(struct bounder *bounder, const struct fact *fact, term value,
                          struct findings *found)
{
    const term subject = fact->subject;
    struct bounds *bounds = &found->known.plain;
    word change;

    if (differ_by_a_number(subject, value, &change)) {
        note_arc(found, fact->bounds, change);
    } else if (is_slice_of(value, subject) && is_exact(fact->bounds)) {
        const word bits = word_and(word_shr(fact->bounds.least, value->low - subject->low),
                                   word_mask(value->width));

        narrow(bounds, bits, bits);
    } else if (is_slice_of(subject, value) &&
               subject->low + subject->width == value->low + value->width) {
        const unsigned shift = subject->low - value->low;

        narrow(bounds, word_shl(fact->bounds.least, shift),
               word_or(word_shl(lesser(fact->bounds.most, subject->may), shift), word_mask(shift)));
    } else if (subject->op == OP_OR && (subject->args[0] == value || subject->args[1] == value)) {
        narrow(bounds, ZERO, fact->bounds.most);
    }
    if (subject->op == TERM_SUM && subject->count > 1 && word_is(fact->bounds.most, 0))
        bound_by_equation(bounder, subject, value, found);
    if (fact->truth == value)
        narrow(bounds, ONE, value->may);
    if (fact->truth->op == OP_ISZERO && fact->truth->args[0] == value)
        narrow(bounds, ZERO, ZERO);
    bound_by_order(bounder, fact->truth, value, found);
}

/* The word has none of the `low` bits, and its bounds lie within its `may`. */
static void round_inwards(struct bounds *bounds, word low)
{
    narrow(bounds, word_and(word_add(bounds->least, low), word_not(low)),
           word_and(bounds->most, word_not(low)));
}

static struct estimate estimate_of(struct bounder *bounder, term value)
{
    struct findings found;
    struct estimate *known = &found.known;

    found.gaps = 0;
    *known = (struct estimate){{value->packed ? value->number : ZERO, value->may}, {ZERO, ONES}};
    if (bounder->visits++ < MOST_VISITS) {
        for (const struct fact *fact = bounder->facts; fact != NULL; fact = fact->older)
            if ((fact->marks & value->mark) != 0 && fact != bounder->ignored)
                bound_by_fact(bounder, fact, value, &found);
        if (word_less(known->plain.least, known->plain.most) && value->op == TERM_SUM)
            bound_sum(bounder, value, known);
        else if (word_less(known->plain.least, known->plain.most) && value->count > 0 &&
                 value->op != TERM_APPLY)
            bound_by_operands(bounder, value, known);
    }
    reconcile(known);
    for (unsigned i = found.gaps; i-- > 0;)
        confine(known, found.gapped[i]);
    if (!word_bit(value->may, 0))
        round_inwards(&known->plain, word_mask(word_trailing_zeros(value->may)));
    known->plain.most = greater(known->plain.least, known->plain.most);
    known->biased.most = greater(known->biased.least, known->biased.most);
    return *known;
}

static struct estimate bound(struct bounder *bounder, term value)
{
    struct question *asked = &bounder->terms->memo->questions[value->id % MEMO_SIZE];
    struct estimate *answer = &bounder->terms->memo->answers[value->id % MEMO_SIZE];

    if (term_is_number(value)) {
        const word biased = word_xor(value->number, SIGN);

        return (struct estimate){{value->number, value->number}, {biased, biased}};
    }
    if (asked->value == value && asked->facts == bounder->facts &&
        asked->ignored == bounder->ignored)
        return *answer;
    const struct estimate known = estimate_of(bounder, value);
    if (bounder->orders == 0 && bounder->visits < MOST_VISITS) {
        *asked = (struct question){value, bounder->facts, bounder->ignored};
        *answer = known;
    }
    return known;
}

static struct estimate bound_afresh(struct terms *terms, const struct fact *facts,
                                    const struct fact *ignored, term value)
{
    if (terms->memo == NULL) {
        terms->memo = ARENA_NEW(terms->arena, struct bounds_memo, 1);
        terms->memo->answers = arena_reserve(terms->arena, MEMO_SIZE, sizeof(struct estimate));
    }
    return bound(&(struct bounder){terms, facts, .ignored = ignored}, value);
}

struct bounds bounds_of(struct terms *terms, const struct fact *facts, term value)
{
    return term_is_number(value) ? (struct bounds){value->number, value->number}
                                 : bound_afresh(terms, facts, NULL, value).plain;
}

bool facts_clash(struct terms *terms, const struct fact *facts, uint32_t count)
{
    for (const struct fact *fact = facts; fact != NULL && count-- > 0; fact = fact->older)
        if (word_is(bound_afresh(terms, facts, fact, fact->truth).plain.most, 0))
            return true;
    return false;
}

word magnitude_bound(struct terms *terms, const struct fact *facts, term value)
{
    return size_of(bound_afresh(terms, facts, NULL, value));
}

term within_bounds(struct terms *terms, const struct fact *facts, term value)
{
    const struct arc arc = shorter_arc(bound_afresh(terms, facts, NULL, value));
    const term first = term_number(terms, arc.first);
    const term last = term_number(terms, arc.last);

    return (word_less(arc.last, arc.first) ? term_either : term_both)(
        terms, term_at_most(terms, first, value), term_at_most(terms, value, last));
}
