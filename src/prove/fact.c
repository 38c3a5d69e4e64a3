/* Each fact is read once as an interval of one term, and intervals pass up through operations. */
#include "prove/fact.h"

enum {
    DEEPEST_SPLIT = 6,
    MOST_VISITS = 128, /* for one question */
    DEEPEST_ORDER = 1,
    MOST_OPERANDS = 3
};

static const word ONE = {{1}};

/* Reads `truth`, or else its negation, as bounds on some term. */
static void read_bounds(struct fact *fact, term truth, bool holds)
{
    const word most = word_not(word_of(0));
    const term first = truth->count > 0 ? truth->args[0] : truth;
    word limit;

    if (truth->op == OP_ISZERO) {
        read_bounds(fact, first, !holds);
        return;
    }
    fact->subject = first;
    if (truth->op == OP_LT && term_is_number(truth->args[1])) {
        limit = truth->args[1]->number;
    } else if (truth->op == TERM_SLICE &&
               truth->low + truth->width == word_bit_length(first->may)) {
        limit = word_power(truth->low);
        holds = !holds;
    } else if (!holds && truth->op == TERM_SUM && truth->count == 1 &&
               word_is(truth->factors[0], 1)) {
        fact->bounds = (struct bounds){word_negate(truth->number), word_negate(truth->number)};
        return;
    } else {
        fact->subject = truth;
        limit = ONE;
        holds = !holds;
    }
    fact->bounds =
        holds ? (struct bounds){word_of(0), word_sub(limit, ONE)} : (struct bounds){limit, most};
}

static const struct fact *add_split(struct terms *terms, const struct fact *facts, term truth,
                                    unsigned depth)
{
    const bool denies_either = truth->op == OP_ISZERO && truth->args[0]->op == OP_OR;
    const bool asserts_both =
        truth->op == OP_AND && term_is_boolean(truth->args[0]) && term_is_boolean(truth->args[1]);

    if (term_is_number(truth) && !term_is(truth, 0))
        return facts;
    if (depth < DEEPEST_SPLIT && (denies_either || asserts_both)) {
        for (uint32_t i = 0; i < 2; i++)
            facts =
                add_split(terms, facts,
                          asserts_both ? truth->args[i] : term_not(terms, truth->args[0]->args[i]),
                          depth + 1);
        return facts;
    }
    struct fact *fact = ARENA_NEW(terms->arena, struct fact, 1);
    *fact = (struct fact){.truth = truth, .older = facts, .count = facts ? facts->count + 1 : 1};
    read_bounds(fact, truth, true);
    return fact;
}

const struct fact *fact_add(struct terms *terms, const struct fact *facts, term truth)
{
    return add_split(terms, facts, truth, 0);
}

bool fact_is_listed(const struct fact *facts, term truth)
{
    while (facts != NULL && facts->truth != truth)
        facts = facts->older;
    return facts != NULL;
}

const struct fact *facts_in_common(const struct fact *first, const struct fact *second)
{
    while (first != second && first != NULL && second != NULL) {
        if (first->count > second->count)
            first = first->older;
        else
            second = second->older;
    }
    return first == second ? first : NULL;
}

struct bounder {
    struct terms *terms;
    const struct fact *facts;
    unsigned visits;
    unsigned orders; /* how many comparisons it has followed to get here */
};

static struct bounds bound(struct bounder *bounder, term value);

static bool is_exact(struct bounds bounds)
{
    return word_equal(bounds.least, bounds.most);
}

static void narrow(struct bounds *bounds, word least, word most)
{
    if (word_less(bounds->least, least))
        bounds->least = least;
    if (word_less(most, bounds->most))
        bounds->most = most;
}

/* The sum is `start` plus something from 0 to `span`, and bounded if that cannot wrap. */
static void bound_sum(struct bounder *bounder, term sum, struct bounds *bounds)
{
    word start = sum->number;
    word span = word_of(0);

    for (uint32_t i = 0; i < sum->count; i++) {
        const struct bounds part = bound(bounder, sum->args[i]);
        const word factor = sum->factors[i];
        word high;
        const word reach = word_mul(word_sub(part.most, part.least), word_magnitude(factor), &high);

        start = word_add(start,
                         word_mul(word_is_negative(factor) ? part.most : part.least, factor, NULL));
        span = word_add(span, reach);
        if (!word_is(high, 0) || word_less(span, reach))
            return;
    }
    if (!word_less(word_add(start, span), start))
        narrow(bounds, start, word_add(start, span));
}

static void bound_product(term value, struct bounds a, struct bounds b, struct bounds *bounds)
{
    word high;
    const word most = word_mul(a.most, b.most, &high);

    if (value->op == TERM_OVERFLOW)
        narrow(bounds, word_of(0), high);
    else if (word_is(high, 0))
        narrow(bounds, word_mul(a.least, b.least, NULL), most);
}

static void bound_operation(term value, const struct bounds *args, struct bounds *bounds)
{
    const struct bounds a = args[0];
    const struct bounds b = args[value->count > 1];
    const word zero = word_of(0);

    if (value->op == OP_ISZERO && !word_is(a.least, 0)) {
        narrow(bounds, zero, zero);
    } else if (value->op == OP_LT) {
        narrow(bounds, word_of(word_less(a.most, b.least)), word_of(word_less(a.least, b.most)));
    } else if (value->op == OP_OR || value->op == OP_XOR) {
        narrow(bounds, value->op == OP_OR ? a.least : zero,
               word_mask(word_bit_length(word_or(a.most, b.most))));
        narrow(bounds, value->op == OP_OR ? b.least : zero, value->may);
    } else if (value->op == OP_MOD && !word_is(b.most, 0)) {
        narrow(bounds, zero, word_less(a.most, b.most) ? a.most : word_sub(b.most, ONE));
    } else if (value->op == OP_AND) {
        narrow(bounds, zero, word_less(a.most, b.most) ? a.most : b.most);
    } else if (value->op == OP_DIV) {
        narrow(bounds, word_is(b.least, 0) ? zero : word_div(a.least, b.most, NULL),
               word_is(b.least, 0) ? a.most : word_div(a.most, b.least, NULL));
    } else if (value->op == OP_MUL || value->op == TERM_OVERFLOW) {
        bound_product(value, a, b, bounds);
    } else if (value->op == TERM_SLICE &&
               word_is(word_shr(word_xor(a.least, a.most), value->low + value->width), 0)) {
        narrow(bounds, word_and(word_shr(a.least, value->low), word_mask(value->width)),
               word_and(word_shr(a.most, value->low), word_mask(value->width)));
    }
}

/* A branch on the value has left a fact in another form. */
static void bound_by_truth(struct bounder *bounder, term value, struct bounds *bounds)
{
    if (term_is_boolean(value) || is_exact(*bounds))
        return;
    if (fact_is_listed(bounder->facts, term_not(bounder->terms, value)))
        *bounds = (struct bounds){word_of(0), word_of(0)};
    else if (fact_is_listed(bounder->facts, term_truth(bounder->terms, value)))
        narrow(bounds, ONE, value->may);
}

static void bound_by_operands(struct bounder *bounder, term value, struct bounds *bounds)
{
    struct bounds args[MOST_OPERANDS];
    term numbers[MOST_OPERANDS];
    bool exact = true;

    for (uint32_t i = 0; i < value->count; i++) {
        args[i] = bound(bounder, value->args[i]);
        if (value->op == OP_OR)
            bound_by_truth(bounder, value->args[i], &args[i]);
        exact &= is_exact(args[i]);
    }
    if (!exact) {
        bound_operation(value, args, bounds);
        return;
    }
    for (uint32_t i = 0; i < value->count; i++)
        numbers[i] = term_number(bounder->terms, args[i].least);
    const term result = term_rebuild(bounder->terms, value, numbers);
    if (term_is_number(result))
        narrow(bounds, result->number, result->number);
}

static bool differ_by_a_number(term a, term b)
{
    if (a->op != TERM_SUM || b->op != TERM_SUM || a->count != b->count)
        return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (a->args[i] != b->args[i] || !word_equal(a->factors[i], b->factors[i]))
            return false;
    return true;
}

static bool is_slice_of(term part, term whole)
{
    return part->op == TERM_SLICE && whole->op == TERM_SLICE && part->args[0] == whole->args[0] &&
           whole->low <= part->low && part->low + part->width <= whole->low + whole->width;
}

/* A fact that compares the value with another term passes on that term's bound. */
static void bound_by_order(struct bounder *bounder, term truth, term value, struct bounds *bounds)
{
    const bool strict = truth->op == OP_LT;
    const term less = strict ? truth : truth->op == OP_ISZERO ? truth->args[0] : NULL;

    if (less == NULL || less->op != OP_LT || (less->args[0] != value && less->args[1] != value) ||
        term_is_number(less->args[1]) || bounder->orders == DEEPEST_ORDER)
        return;
    bounder->orders++;
    const struct bounds other = bound(bounder, less->args[less->args[0] == value]);
    bounder->orders--;
    if ((less->args[0] == value) == strict)
        narrow(bounds, word_of(0), word_sub(other.most, word_of(strict)));
    else
        narrow(bounds, word_add(other.least, word_of(strict)), value->may);
}

static void bound_by_fact(struct bounder *bounder, const struct fact *fact, term value,
                          struct bounds *bounds)
{
    if (fact->subject == value) {
        narrow(bounds, fact->bounds.least, fact->bounds.most);
    } else if (is_slice_of(value, fact->subject) && is_exact(fact->bounds)) {
        const word bits = word_and(word_shr(fact->bounds.least, value->low - fact->subject->low),
                                   word_mask(value->width));

        narrow(bounds, bits, bits);
    } else if (differ_by_a_number(fact->subject, value)) {
        const word change = word_sub(value->number, fact->subject->number);
        const word least = word_add(fact->bounds.least, change);
        const word most = word_add(fact->bounds.most, change);

        if (!word_less(most, least))
            narrow(bounds, least, most);
    }
    if (fact->truth == value)
        narrow(bounds, ONE, value->may);
    if (fact->truth->op == OP_ISZERO && fact->truth->args[0] == value)
        narrow(bounds, word_of(0), word_of(0));
    bound_by_order(bounder, fact->truth, value, bounds);
}

static struct bounds bound(struct bounder *bounder, term value)
{
    struct bounds bounds = {term_is_number(value) || value->packed ? value->number : word_of(0),
                            value->may};

    if (term_is_number(value) || bounder->visits++ >= MOST_VISITS)
        return bounds;
    for (const struct fact *fact = bounder->facts; fact != NULL; fact = fact->older)
        bound_by_fact(bounder, fact, value, &bounds);
    if (word_less(bounds.least, bounds.most) && value->op == TERM_SUM)
        bound_sum(bounder, value, &bounds);
    else if (word_less(bounds.least, bounds.most) && value->count > 0 && value->op != TERM_APPLY)
        bound_by_operands(bounder, value, &bounds);
    if (word_less(bounds.most, bounds.least))
        bounds.most = bounds.least;
    return bounds;
}

struct bounds bounds_of(struct terms *terms, const struct fact *facts, term value)
{
    struct bounder bounder = {terms, facts, 0, 0};

    return bound(&bounder, value);
}
