/* A question is asked in ever wider cones: alone, then with the facts that are nearest to it. Small
 * cones recur, so each answer is kept under the query's shape: all that an encoding reads of it. */
#include "prove/solver.h"

#include <string.h>

#include "prove/cone.h"
#include "prove/z3_api.h"

static const struct cone cones[] = {
    {24, 0, 0, true, SHALLOW, 30000, EFFORT_GUESS},
    {48, 8, 1, true, LINEAR, 30000, EFFORT_GUESS},
    {48, 8, 1, true, DEEP, 30000, EFFORT_GUESS},
    {100, 14, 1, false, LINEAR, 100000, EFFORT_FULL},
    {100, 14, 1, false, SHALLOW, 100000, EFFORT_FULL},
    {100, 14, 1, false, DEEP, 100000, EFFORT_FULL},
    {300, 48, 3, false, LINEAR, 300000, EFFORT_FULL},
    {300, 48, 3, false, DEEP, 600000, EFFORT_UTMOST},
    {800, 160, 5, false, LINEAR, 1500000, EFFORT_UTMOST},
};

enum {
    CLASHING_FACTS = 3, /* the newest, beside the question's own */
    MOST_ADDERS = 20,
    LIMIT_FOR_ADDERS = 300000, /* with less, bits seldom show what integers could not */
    TYPICAL_WORK = 2000,       /* of a query that has an answer */
    DEEPEST_CONGRUENCE = 200,
    DEEPEST_SCAN = 8
};

typedef VEC(uint64_t) shape;

struct known_shape {
    shape shape;
    unsigned limit;
    enum answer answer;
};

struct solver {
    struct arena *arena;
    struct arena scratch;
    struct z3 *z3;
    VEC(struct known_shape) shapes;
    struct table shape_index;
    int64_t allowance;
};

bool solver_available(void)
{
    return load_z3() == NULL;
}

struct solver *solver_new(struct arena *arena)
{
    struct solver *solver = ARENA_NEW(arena, struct solver, 1);

    *solver =
        (struct solver){.arena = arena, .scratch = {.trap = arena->trap}, .allowance = INT64_MAX};
    return solver;
}

void solver_free(struct solver *solver)
{
    z3_free(solver->z3);
    solver->z3 = NULL;
    arena_free(&solver->scratch);
}

void solver_allow(struct solver *solver, int64_t work)
{
    solver->allowance = work;
}

static void push_word(struct arena *arena, shape *out, word value)
{
    for (unsigned i = 0; i < WORD_LIMBS; i++)
        VEC_PUSH(arena, out, value.limb[i]);
}

static shape shape_of(const struct query *query)
{
    struct arena *arena = query->arena;
    shape out = {0};

    VEC_PUSH(arena, &out, query->truths.count);
    VEC_EACH (truth, &query->truths)
        VEC_PUSH(arena, &out, query_index(query, *truth));
    VEC_EACH (node, &query->nodes) {
        const term value = node->value;

        push_word(arena, &out, value->may);
        if (!node->open) {
            VEC_PUSH(arena, &out, term_is_number(value) ? TERM_NUMBER : TERM_VARIABLE);
            continue;
        }
        VEC_PUSH(arena, &out,
                 value->op | (uint64_t)value->low << 16 | (uint64_t)value->width << 32 |
                     (uint64_t)value->count << 48);
        for (uint32_t i = 0; i < value->count; i++) {
            VEC_PUSH(arena, &out, query_index(query, value->args[i]));
            if (value->op == TERM_SUM)
                push_word(arena, &out, value->factors[i]);
        }
        if (value->op == TERM_SUM)
            push_word(arena, &out, value->number);
    }
    return out;
}

static struct known_shape *find_shape(struct solver *solver, const struct query *query)
{
    shape key = shape_of(query);
    const size_t size = key.count * sizeof *key.at;
    const uint64_t hash = hash_bytes(0, key.at, size);
    uint32_t cursor = 0;

    for (uint32_t id; (id = table_probe(&solver->shape_index, hash, &cursor)) != NO_ID;) {
        struct known_shape *known = &solver->shapes.at[id];

        if (known->shape.count == key.count && memcmp(known->shape.at, key.at, size) == 0)
            return known;
    }
    key.at = arena_copy(solver->arena, key.at, key.count, sizeof *key.at);
    table_add(solver->arena, &solver->shape_index, hash, solver->shapes.count);
    VEC_PUSH(solver->arena, &solver->shapes, (struct known_shape){key, 0, ANSWER_UNKNOWN});
    return &VEC_LAST(&solver->shapes);
}

static bool is_top(term slice)
{
    return slice->op == TERM_SLICE &&
           slice->low + slice->width == word_bit_length(slice->args[0]->may);
}

/* Whether integers lose something that bits keep. They keep the truth of an OR, and of its top. */
static bool works_on_bits(const struct query *query)
{
    VEC_EACH (node, &query->nodes) {
        const term value = node->value;
        const word may = word_shr(value->may, word_trailing_zeros(value->may));

        if (!node->open && !term_is_number(value) &&
            !word_equal(may, word_mask(word_bit_length(may))))
            return true;
        if (!node->open || value->op == OP_ISZERO || value->op == OP_OR)
            continue;
        if (value->op == TERM_POWER ||
            ((value->op == OP_AND || value->op == OP_XOR) && !term_is_boolean(value)))
            return true;
        for (uint32_t i = 0; i < value->count; i++)
            if (value->args[i]->op == OP_OR && !term_is_boolean(value->args[i]) && !is_top(value))
                return true;
    }
    return false;
}

/* Z3 does not count the time that it takes to spell out multipliers and long sums in bits. */
static bool is_small_in_bits(const struct query *query)
{
    uint32_t adders = 0;

    VEC_EACH (node, &query->nodes) {
        const term sum = node->value;

        if (node->open && sum->op == TERM_SUM && !sum->packed && has_short_factors(sum))
            adders += sum->count;
    }
    return adders <= MOST_ADDERS;
}

static enum answer ask(struct solver *solver, const struct query *query, enum encoding encoding,
                       unsigned limit)
{
    const enum answer answer = z3_ask(&solver->z3, query, encoding, limit);

    solver->allowance -= answer == ANSWER_UNKNOWN ? limit : TYPICAL_WORK;
    return answer;
}

static bool is_impossible(struct solver *solver, const struct query *query, unsigned limit)
{
    struct known_shape *known = find_shape(solver, query);

    if (known->answer != ANSWER_UNKNOWN || known->limit >= limit)
        return known->answer == ANSWER_IMPOSSIBLE;
    if (solver->allowance <= 0)
        return false;
    known->limit = limit;
    known->answer = ask(solver, query, AS_INTEGERS, limit);
    if (known->answer != ANSWER_IMPOSSIBLE && is_small_in_bits(query) &&
        (works_on_bits(query) || (known->answer == ANSWER_UNKNOWN && limit >= LIMIT_FOR_ADDERS)))
        known->answer = ask(solver, query, AS_BITS, limit);
    return known->answer == ANSWER_IMPOSSIBLE;
}

static bool shows_in_cone(struct solver *solver, struct terms *terms, const struct fact *facts,
                          term denial, const term *sides, const struct cone *cone)
{
    const struct arena_mark mark = arena_mark(&solver->scratch);
    const struct query query = cut_cone(&solver->scratch, terms, facts, denial, sides, cone);
    const bool shown = is_impossible(solver, &query, cone->limit);

    arena_release(&solver->scratch, mark);
    return shown;
}

static bool clashes(struct terms *terms, const struct fact *facts, term truth)
{
    const struct fact *all = fact_add(terms, facts, truth);

    return facts_clash(terms, all, facts_count(all) - facts_count(facts) + CLASHING_FACTS);
}

static bool shows(struct solver *solver, struct terms *terms, const struct fact *facts, term truth,
                  const term *sides, enum effort effort)
{
    const struct bounds bounds = bounds_of(terms, facts, truth);

    if (!word_is(bounds.least, 0) || effort == EFFORT_GLANCE)
        return !word_is(bounds.least, 0);
    const term denial = term_not(terms, truth);
    if (word_is(bounds.most, 0))
        return facts_clash(terms, facts, CLASHING_FACTS);
    if (clashes(terms, facts, denial))
        return true;
    for (size_t i = 0; i < COUNT_OF(cones) && cones[i].effort <= effort && solver_available(); i++)
        if ((sides != NULL || cones[i].depth != SHALLOW) &&
            shows_in_cone(solver, terms, facts, denial, sides, &cones[i]))
            return true;
    return false;
}

bool solver_shows(struct solver *solver, struct terms *terms, const struct fact *facts, term truth,
                  enum effort effort)
{
    return shows(solver, terms, facts, truth, NULL, effort);
}

static bool reduce_alike(struct terms *terms, const struct fact *facts, const term sides[2])
{
    return reduced_form(terms, facts, sides[0], false) ==
               reduced_form(terms, facts, sides[1], false) ||
           reduced_form(terms, facts, sides[0], true) == reduced_form(terms, facts, sides[1], true);
}

/* Where no operand is negative, a signed division is the plain one. */
static bool needs_no_sign(struct solver *solver, struct terms *terms, const struct fact *facts,
                          term with_sign, term plain, enum effort effort)
{
    if (!(with_sign->op == OP_SDIV && plain->op == OP_DIV) &&
        !(with_sign->op == OP_SMOD && plain->op == OP_MOD))
        return false;
    for (uint32_t i = 0; i < plain->count; i++) {
        const term sign = term_sign(terms, plain->args[i]);

        if (with_sign->args[i] != plain->args[i] ||
            !shows(solver, terms, facts, term_not(terms, sign), NULL, effort))
            return false;
    }
    return true;
}

/* The word of which a value is computed from the leading zeros alone, or NULL. */
static term scanned_word(term value)
{
    for (unsigned depth = 0; depth < DEEPEST_SCAN && value->count == 1; depth++) {
        const term operand = value->args[0];

        if (value->op == OP_CLZ)
            return operand->op == TERM_SLICE ? operand->args[0] : operand;
        value = operand;
    }
    return NULL;
}

/* A proof by cases: bounds make the sides the same number, whichever bit length a word has. */
static bool agree_by_length(struct terms *terms, const struct fact *facts, const term sides[2],
                            term scanned)
{
    if (scanned == NULL)
        return false;
    const struct bounds whole = bounds_of(terms, facts, scanned);
    for (unsigned length = word_bit_length(whole.least); length <= word_bit_length(whole.most);
         length++) {
        const word most = word_mask(length);
        const struct fact *known = fact_of_bounds(
            terms, facts, scanned, (struct bounds){word_xor(most, word_shr(most, 1)), most});
        const struct bounds a = bounds_of(terms, known, sides[0]);
        const struct bounds b = bounds_of(terms, known, sides[1]);

        if (!word_equal(a.least, b.most) || !word_equal(a.most, b.least))
            return false;
    }
    return true;
}

/* The word that has the bits of a slice at its top. */
static term raised(struct terms *terms, term slice)
{
    return term_scale(terms, slice->args[0], word_power(WORD_BITS - slice->low - slice->width));
}

static bool are_one_field(struct terms *terms, term a, term b)
{
    return a->op == TERM_SLICE && b->op == TERM_SLICE && a->width == b->width &&
           raised(terms, a) == raised(terms, b);
}

static bool equates(struct solver *solver, struct terms *terms, const struct fact *facts,
                    const term sides[2], enum effort effort, unsigned *fuel)
{
    const term a = sides[0];
    const term b = sides[1];

    if (a == b || are_one_field(terms, a, b) || needs_no_sign(solver, terms, facts, a, b, effort) ||
        needs_no_sign(solver, terms, facts, b, a, effort))
        return true;
    if (a->op == TERM_APPLY && b->op == TERM_APPLY && a->tag == b->tag && a->count == b->count &&
        word_equal(a->may, b->may) && *fuel > 0) {
        uint32_t left = a->count;

        --*fuel;
        while (left > 0 && equates(solver, terms, facts,
                                   (term[]){a->args[left - 1], b->args[left - 1]}, effort, fuel))
            left--;
        if (left == 0)
            return true;
        effort = EFFORT_GLANCE;
    }
    return (effort > EFFORT_GLANCE && (agree_by_length(terms, facts, sides, scanned_word(b)) ||
                                       reduce_alike(terms, facts, sides))) ||
           shows(solver, terms, facts, term_binary(terms, OP_EQ, a, b), sides, effort);
}

bool solver_equates(struct solver *solver, struct terms *terms, const struct fact *facts,
                    term first, term second, enum effort effort)
{
    unsigned fuel = DEEPEST_CONGRUENCE;

    return equates(solver, terms, facts, (term[]){first, second}, effort, &fuel);
}
