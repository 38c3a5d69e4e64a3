/* A question is asked in ever wider cones: alone, then with the facts that are nearest to it. Small
 * cones recur, so each answer is kept under the query's shape: all that an encoding reads of it. */
#include "prove/solver.h"

#include <string.h>

#include "prove/query.h"
#include "prove/z3_api.h"

enum depth {
    SHALLOW, /* it leaves closed what both sides of an equation share */
    LINEAR,  /* it leaves products, quotients and the like closed */
    DEEP
};

struct cone {
    uint32_t nodes;  /* that are opened */
    uint32_t facts;  /* the newest that qualify */
    uint32_t rounds; /* of adding facts */
    bool closed;     /* only facts that bring in no other variable */
    enum depth depth;
    unsigned limit;
    enum effort effort;
};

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
    FACT_VISITS = 32,   /* terms of a fact that are looked at to see whether it is near */
    SHARED_VISITS = 48, /* and of each side of an equation, to see what they share */
    CLASHING_FACTS = 3, /* the newest, beside the question's own */
    MOST_ADDERS = 20,
    LIMIT_WITH_CUTS = 50000,   /* cuts lengthen numbers, which Z3 counts too little */
    LIMIT_FOR_ADDERS = 500000, /* with less, bits seldom show what integers could not */
    TYPICAL_WORK = 2000,       /* of a query that has an answer */
    DEEPEST_CONGRUENCE = 200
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
    struct solver_counts counts;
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

struct solver_counts solver_counts(const struct solver *solver)
{
    return solver->counts;
}

void solver_allow(struct solver *solver, int64_t work)
{
    solver->allowance = work;
}

struct builder {
    struct terms *terms;
    const struct fact *facts;
    enum depth depth;
    struct query query;
    uint32_t next;       /* the first node that has not been considered for opening */
    uint32_t opened;     /* how many were */
    bool has_bounds;     /* whose terms are worth no lemmas */
    struct table shared; /* the IDs of terms that stay closed */
};

static bool is_leaf(term value)
{
    return value->count == 0 || value->op == TERM_APPLY;
}

/* Such an OR is of conditions, and only its truth matters. */
static bool is_disjunction(term value)
{
    return value->op == OP_OR &&
           (term_is_boolean(value->args[0]) || term_is_boolean(value->args[1]));
}

static bool is_exact_in_integers(term value)
{
    return value->op == TERM_SUM || value->op == TERM_SLICE || is_disjunction(value) ||
           (term_is_boolean(value) && value->op != TERM_OVERFLOW) ||
           (value->op == OP_MUL &&
            (term_is_boolean(value->args[0]) || term_is_boolean(value->args[1])));
}

static bool stays_closed(const struct builder *builder, term value)
{
    return is_leaf(value) || (builder->depth == LINEAR && !is_exact_in_integers(value)) ||
           (value->op != OP_DIV && table_get(&builder->shared, value->id) != NO_ID);
}

static void add_node(struct query *query, term value)
{
    if (query_index(query, value) != NO_ID)
        return;
    table_add(query->arena, &query->index, value->id, query->nodes.count);
    VEC_PUSH(query->arena, &query->nodes, (struct query_node){value, false});
}

static void add_truth(struct query *query, term truth)
{
    add_node(query, truth);
    VEC_PUSH(query->arena, &query->truths, truth);
}

/* Breadth first, so that what is left out is furthest from the question. */
static void open_nodes(struct builder *builder, uint32_t most)
{
    struct query *query = &builder->query;

    for (; builder->next < query->nodes.count && builder->opened < most; builder->next++) {
        const term value = query->nodes.at[builder->next].value;

        if (stays_closed(builder, value))
            continue;
        query->nodes.at[builder->next].open = true;
        builder->opened++;
        for (uint32_t i = 0; i < value->count; i++)
            add_node(query, value->args[i]);
        const term lemma =
            builder->has_bounds ? NULL : lemma_about(builder->terms, builder->facts, value);
        if (lemma != NULL && !term_is_number(lemma))
            add_truth(query, lemma);
    }
}

struct nearness {
    unsigned visits;
    bool touches; /* it shares a term with the query */
    bool strays;  /* it has a variable that the query lacks */
};

static void measure(const struct builder *builder, uint32_t known, term value,
                    struct nearness *near)
{
    const struct query *query = &builder->query;

    if (term_is_number(value))
        return;
    if (query_index(query, value) < known)
        near->touches = true;
    else if (stays_closed(builder, value) || near->visits++ >= FACT_VISITS)
        near->strays = true;
    else
        for (uint32_t i = 0; i < value->count; i++)
            measure(builder, known, value->args[i], near);
}

static bool is_asserted(const struct query *query, term truth)
{
    VEC_EACH (each, &query->truths)
        if (*each == truth)
            return true;
    return false;
}

static uint32_t add_facts(struct builder *builder, bool closed, uint32_t most)
{
    struct query *query = &builder->query;
    const uint32_t known = query->nodes.count;
    uint32_t added = 0;

    for (const struct fact *fact = builder->facts; fact != NULL && added < most;
         fact = fact->older) {
        struct nearness near = {0};

        measure(builder, known, fact->truth, &near);
        if ((term_is_number(fact->truth) || (near.touches && !(closed && near.strays))) &&
            !is_asserted(query, fact->truth)) {
            add_truth(query, fact->truth);
            added++;
        }
    }
    return added;
}

/* Z3 is slow to bound what is not linear, and cannot see into what was left closed. */
static void add_bounds(struct builder *builder, bool of_leaves)
{
    struct query *query = &builder->query;
    const uint32_t count = builder->next = query->nodes.count;

    for (uint32_t i = 0; i < count; i++) {
        const term value = query->nodes.at[i].value;
        const bool is_exact = query->nodes.at[i].open && is_exact_in_integers(value);

        if (is_exact || (is_leaf(value) && (!of_leaves || term_is_number(value))))
            continue;
        const term truth = within_bounds(builder->terms, builder->facts, value);
        if (!term_is_number(truth) && !is_asserted(query, truth))
            add_truth(query, truth);
    }
    builder->has_bounds = true;
    open_nodes(builder, builder->opened + 6 * count);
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

/* Whether integers lose something that bits keep. They keep the truth of an OR. */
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
            if (value->args[i]->op == OP_OR && !term_is_boolean(value->args[i]))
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

    solver->counts.queries++;
    solver->counts.gave_up += answer == ANSWER_UNKNOWN;
    solver->allowance -= answer == ANSWER_UNKNOWN ? limit : TYPICAL_WORK;
    return answer;
}

static bool is_impossible(struct solver *solver, const struct query *query, unsigned limit)
{
    struct known_shape *known = find_shape(solver, query);

    if (known->answer != ANSWER_UNKNOWN || known->limit >= limit) {
        solver->counts.cached++;
        return known->answer == ANSWER_IMPOSSIBLE;
    }
    if (solver->allowance <= 0)
        return false;
    known->limit = limit;
    known->answer = ask(solver, query, AS_INTEGERS, limit);
    if (known->answer == ANSWER_UNKNOWN)
        known->answer = ask(solver, query, WITH_CUTS, MIN_OF(limit / 2, LIMIT_WITH_CUTS));
    if (known->answer != ANSWER_IMPOSSIBLE && is_small_in_bits(query) &&
        (works_on_bits(query) || (known->answer == ANSWER_UNKNOWN && limit >= LIMIT_FOR_ADDERS)))
        known->answer = ask(solver, query, AS_BITS, limit);
    return known->answer == ANSWER_IMPOSSIBLE;
}

static struct query parts_of(struct arena *arena, term value)
{
    struct query parts = {.arena = arena};

    add_node(&parts, value);
    for (uint32_t i = 0; i < parts.nodes.count && i < SHARED_VISITS; i++) {
        const term part = parts.nodes.at[i].value;

        for (uint32_t k = 0; !is_leaf(part) && k < part->count; k++)
            add_node(&parts, part->args[k]);
    }
    return parts;
}

/* A sum with a factor that is no shift counts as a product. */
static bool is_linear(term value)
{
    for (uint32_t i = 0; value->op == TERM_SUM && i < value->count; i++)
        if (!word_is_power(word_magnitude(value->factors[i])))
            return false;
    return value->op == TERM_SUM || value->op == TERM_SLICE;
}

/* A rewrite seldom depends on what is inside the terms that it leaves alone. */
static void close_shared(struct builder *builder, const term sides[2])
{
    const struct query first = parts_of(builder->query.arena, sides[0]);
    const struct query second = parts_of(builder->query.arena, sides[1]);

    VEC_EACH (node, &first.nodes)
        if (query_index(&second, node->value) != NO_ID && !is_linear(node->value))
            table_add(builder->query.arena, &builder->shared, node->value->id, 0);
}

static bool shows_in_cone(struct solver *solver, struct terms *terms, const struct fact *facts,
                          term denial, const term *sides, const struct cone *cone)
{
    const struct arena_mark mark = arena_mark(&solver->scratch);
    struct builder builder = {terms, facts, cone->depth, .query = {.arena = &solver->scratch}};
    uint32_t room = cone->facts;

    if (cone->depth == SHALLOW)
        close_shared(&builder, sides);
    add_truth(&builder.query, denial);
    open_nodes(&builder, cone->nodes / (cone->rounds + 1));
    for (uint32_t round = 1; round <= cone->rounds; round++) {
        room -= add_facts(&builder, true, room / (cone->closed ? 1 : 2));
        if (!cone->closed)
            room -= add_facts(&builder, false, room / (cone->rounds + 1 - round));
        open_nodes(&builder, cone->nodes * (round + 1) / (cone->rounds + 1));
    }
    if (cone->rounds > 0)
        add_bounds(&builder, !cone->closed);
    const bool shown = is_impossible(solver, &builder.query, cone->limit);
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

    solver->counts.questions++;
    if (!word_is(bounds.least, 0) || word_is(bounds.most, 0))
        return !word_is(bounds.least, 0);
    const term denial = term_not(terms, truth);
    if (effort > EFFORT_GLANCE && clashes(terms, facts, denial))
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

static bool equates(struct solver *solver, struct terms *terms, const struct fact *facts,
                    const term sides[2], enum effort effort, unsigned *fuel)
{
    const term a = sides[0];
    const term b = sides[1];

    if (a == b)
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
    return (effort > EFFORT_GLANCE && term_reduce(terms, a) == term_reduce(terms, b)) ||
           shows(solver, terms, facts, term_binary(terms, OP_EQ, a, b), sides, effort);
}

bool solver_equates(struct solver *solver, struct terms *terms, const struct fact *facts,
                    term first, term second, enum effort effort)
{
    unsigned fuel = DEEPEST_CONGRUENCE;

    return equates(solver, terms, facts, (term[]){first, second}, effort, &fuel);
}
