/* A cone starts from the question, and takes in rounds the facts that share a term with what it
 * has. It adds a lemma for each operation that it opens, and bounds for each that Z3 cannot see
 * into. */
#include "prove/cone.h"

enum {
    FACT_VISITS = 32,   /* terms of a fact that are looked at to see whether it is near */
    SHARED_VISITS = 48, /* and of each side of an equation, to see what they share */
    NODES_OF_BOUNDS = 6 /* opened for each term that gets bounds */
};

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
    open_nodes(builder, builder->opened + NODES_OF_BOUNDS * count);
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

struct query cut_cone(struct arena *arena, struct terms *terms, const struct fact *facts,
                      term denial, const term *sides, const struct cone *cone)
{
    struct builder builder = {terms, facts, cone->depth, .query = {.arena = arena}};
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
    return builder.query;
}
