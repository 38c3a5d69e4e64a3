/* A truth is split into those that it joins, and each is read once as an interval of one term. */
#include "prove/fact.h"

enum {
    DEEPEST_SPLIT = 24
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

static const struct fact *prepend(struct terms *terms, const struct fact *facts, struct fact fact)
{
    const term test = fact.truth->op == OP_ISZERO ? fact.truth->args[0] : fact.truth;

    fact.older = facts;
    fact.count = facts_count(facts) + 1;
    fact.marks = fact.truth->mark | test->mark | fact.subject->mark;
    if (test->op == OP_LT && !term_is_number(test->args[1]))
        fact.marks |= test->args[0]->mark | test->args[1]->mark;
    if (fact.subject->op == OP_OR || word_is(fact.bounds.most, 0))
        for (uint32_t i = 0; i < fact.subject->count; i++)
            fact.marks |= fact.subject->args[i]->mark;
    return arena_copy(terms->arena, &fact, 1, sizeof fact);
}

/* Whether it is a product with a truth or a number. Other factors would crowd the facts. */
static bool is_product(term value)
{
    return (value->op == OP_MUL &&
            (term_is_boolean(value->args[0]) || term_is_boolean(value->args[1]))) ||
           (value->op == TERM_SUM && value->count == 1 && word_is(value->number, 0));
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
    struct fact fact = {.truth = truth};

    read_bounds(&fact, truth, true);
    /* A product that is not 0 has no factor that is. */
    if (depth < DEEPEST_SPLIT && is_product(fact.subject) && !word_is(fact.bounds.least, 0))
        for (uint32_t i = 0; i < fact.subject->count; i++)
            facts = add_split(terms, facts, term_truth(terms, fact.subject->args[i]), depth + 1);
    return prepend(terms, facts, fact);
}

const struct fact *fact_of_bounds(struct terms *terms, const struct fact *facts, term subject,
                                  struct bounds bounds)
{
    const term excess = term_offset(terms, subject, word_negate(bounds.least));
    const term span = term_number(terms, word_sub(bounds.most, bounds.least));

    return prepend(terms, facts,
                   (struct fact){.truth = term_at_most(terms, excess, span),
                                 .subject = subject,
                                 .bounds = bounds});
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
