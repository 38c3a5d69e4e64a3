/* The normal form, the bounds, the lemmas and the solver, against values.
 *
 * tests/prove/opcodes.js holds the opcodes to EthereumJS on numbers. Here random expressions are
 * built twice, on variables and on numbers, and nothing that is said of the one may be false of the
 * other. */
#include "../harness/unit.h"
#include "prove/solver.h"

enum {
    VARIABLES = 3,
    LENGTH = 9,
    EXPRESSIONS = 20000,
    QUESTIONS = 120
};

static const enum op operations[] = {
    OP_ADD,    OP_ADD,    OP_SUB,    OP_SUB, OP_MUL,        OP_DIV, OP_SDIV, OP_MOD,  OP_SMOD,
    OP_EXP,    OP_ADDMOD, OP_MULMOD, OP_LT,  OP_SIGNEXTEND, OP_GT,  OP_SLT,  OP_SGT,  OP_EQ,
    OP_ISZERO, OP_AND,    OP_AND,    OP_AND, OP_OR,         OP_OR,  OP_XOR,  OP_BYTE, OP_NOT,
    OP_SHL,    OP_SHL,    OP_SHR,    OP_SHR, OP_SAR,        OP_CLZ,
};

struct pool {
    struct terms terms;
    uint64_t *seed;
    uint32_t count;
    term symbolic[VARIABLES + 3 * LENGTH];
    term concrete[VARIABLES + 3 * LENGTH];
};

static word random_word(uint64_t *seed)
{
    const unsigned bits = (unsigned)(test_random(seed) % 2 ? test_random(seed) % 33 * 8
                                                           : test_random(seed) % (WORD_BITS + 1));
    const word any = {{test_random(seed), test_random(seed), test_random(seed), test_random(seed)}};
    const word kinds[] = {word_of(bits),
                          word_of(bits % 4),
                          word_of(bits / 8),
                          word_mask(bits),
                          word_power(bits),
                          word_not(word_mask(bits)),
                          word_shr(any, bits),
                          word_negate(word_of(bits % 40)),
                          word_shl(word_mask(8), bits),
                          any};

    return kinds[test_random(seed) % COUNT_OF(kinds)];
}

static uint32_t add(struct pool *pool, term symbolic, term concrete)
{
    pool->symbolic[pool->count] = symbolic;
    pool->concrete[pool->count] = concrete;
    return pool->count++;
}

static void add_operation(struct pool *pool)
{
    const enum op op = operations[test_random(pool->seed) % COUNT_OF(operations)];
    term symbolic[3];
    term concrete[3];

    for (unsigned i = 0; i < op_table[op].inputs; i++) {
        const uint32_t back = (uint32_t)(test_random(pool->seed) % pool->count);
        const uint32_t index = pool->count - 1 - (test_random(pool->seed) % 2 ? back : back / 3);

        symbolic[i] = pool->symbolic[index];
        concrete[i] = pool->concrete[index];
        if (test_random(pool->seed) % 3 == 0)
            symbolic[i] = concrete[i] = term_number(&pool->terms, random_word(pool->seed));
    }
    const term result = term_operation(&pool->terms, op, symbolic);
    add(pool, test_random(pool->seed) % 8 == 0 ? term_close(&pool->terms, result) : result,
        term_operation(&pool->terms, op, concrete));
}

static void fill(struct pool *pool)
{
    for (unsigned i = 0; i < VARIABLES; i++) {
        const word may = i == 0 ? random_word(pool->seed) : word_mask(WORD_BITS);

        add(pool, term_variable(&pool->terms, word_or(may, word_of(1))),
            term_number(&pool->terms, word_and(may, random_word(pool->seed))));
    }
    for (unsigned i = 0; i < LENGTH; i++)
        add_operation(pool);
}

static term evaluated(struct pool *pool, term value)
{
    return term_substitute(&pool->terms, value, VARIABLES, pool->symbolic, pool->concrete);
}

/* A comparison of a member of the pool, turned so that it is true of the numbers. */
static term random_truth(struct pool *pool)
{
    static const enum op comparisons[] = {OP_LT, OP_GT, OP_EQ, OP_SLT, OP_OR};
    const enum op op = comparisons[test_random(pool->seed) % COUNT_OF(comparisons)];
    const uint32_t index = (uint32_t)(test_random(pool->seed) % pool->count);
    const term others[] = {pool->symbolic[test_random(pool->seed) % pool->count],
                           pool->concrete[index],
                           term_number(&pool->terms, random_word(pool->seed))};
    const term truth = term_binary(&pool->terms, op, pool->symbolic[index],
                                   others[test_random(pool->seed) % COUNT_OF(others)]);

    return term_is(evaluated(pool, truth), 0) ? term_not(&pool->terms, truth) : truth;
}

static const struct fact *random_facts(struct pool *pool)
{
    const struct fact *facts = NULL;

    for (unsigned i = 0; i < 3; i++)
        facts = fact_add(&pool->terms, facts, random_truth(pool));
    return facts;
}

static bool is_faithful(struct pool *pool, const struct fact *facts, term value)
{
    const term number = evaluated(pool, value);
    const term lemma = lemma_about(&pool->terms, facts, value);
    const struct bounds bounds = bounds_of(&pool->terms, facts, value);

    return term_is_number(number) && word_equal(word_or(number->number, value->may), value->may) &&
           !word_less(number->number, bounds.least) && !word_less(bounds.most, number->number) &&
           !word_less(magnitude_bound(&pool->terms, facts, value),
                      word_magnitude(number->number)) &&
           !term_is(evaluated(pool, within_bounds(&pool->terms, facts, value)), 0) &&
           evaluated(pool, reduced_form(&pool->terms, facts, value, false)) == number &&
           evaluated(pool, reduced_form(&pool->terms, facts, value, true)) == number &&
           (lemma == NULL || !term_is(evaluated(pool, lemma), 0));
}

static void terms_keep_their_values(struct arena *arena)
{
    uint64_t seed = 1;

    for (unsigned i = 0; i < EXPRESSIONS; i++) {
        const struct arena_mark mark = arena_mark(arena);
        struct pool pool = {.terms = {.arena = arena}, .seed = &seed};

        fill(&pool);
        const struct fact *facts = random_facts(&pool);
        for (uint32_t k = 0; k < pool.count; k++) {
            CU_ASSERT_FATAL(evaluated(&pool, pool.symbolic[k]) == pool.concrete[k]);
            CU_ASSERT_FATAL(is_faithful(&pool, facts, pool.symbolic[k]));
        }
        arena_release(arena, mark);
    }
}

static void solver_shows_nothing_false(struct arena *arena)
{
    struct solver *solver = solver_new(arena);
    uint64_t seed = 2;

    for (unsigned i = 0; i < QUESTIONS; i++) {
        struct pool pool = {.terms = {.arena = arena}, .seed = &seed};

        fill(&pool);
        const struct fact *facts = random_facts(&pool);
        const term falsehood = term_not(&pool.terms, random_truth(&pool));
        CU_ASSERT(!solver_shows(solver, &pool.terms, facts, falsehood, EFFORT_GUESS));
    }
    solver_free(solver);
}

static void solver_shows_checks_needless(struct arena *arena)
{
    struct solver *solver = solver_new(arena);
    struct terms *terms = &(struct terms){.arena = arena};
    const term x = term_variable(terms, word_mask(WORD_BITS));
    const term y = term_variable(terms, word_mask(WORD_BITS));
    const term next = term_offset(terms, x, word_of(1));
    const term limit = term_number(terms, word_power(WORD_BITS / 2));
    const term quotient = term_binary(terms, OP_DIV, term_binary(terms, OP_MUL, x, y), x);
    const struct fact *less = fact_add(terms, NULL, term_binary(terms, OP_LT, x, y));
    const struct fact *small =
        fact_add(terms, fact_add(terms, less, term_binary(terms, OP_LT, y, limit)), x);

    CU_ASSERT(solver_shows(solver, terms, less, term_at_most(terms, next, y), EFFORT_FULL));
    CU_ASSERT(!solver_shows(solver, terms, less, term_binary(terms, OP_LT, next, y), EFFORT_FULL));
    CU_ASSERT(!solver_shows(solver, terms, NULL, next, EFFORT_FULL));
    CU_ASSERT(solver_equates(solver, terms, small, quotient, y, EFFORT_FULL));
    CU_ASSERT(!solver_equates(solver, terms, less, quotient, y, EFFORT_FULL));
    solver_free(solver);
}

int main(void)
{
    static const struct test tests[] = {
        {"terms keep their values", terms_keep_their_values},
        {"the solver shows nothing false", solver_shows_nothing_false},
        {"the solver shows checks needless", solver_shows_checks_needless},
    };

    return run_tests("prover's kernel", tests, COUNT_OF(tests));
}
