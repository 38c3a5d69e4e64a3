/* Where paths meet. A node keeps each term on which its arrivals agree, and has a new variable for
 * each other tuple of terms: so values that are equal on every arrival stay equal. It keeps the
 * facts that they share, and those of the guide's claims that hold on each.
 *
 * A path that comes once the node has run must be an instance of it. If it is not, the node learns
 * which slots to tell apart, or what to forget, and all that has run since is taken back. */
#include <string.h>

#include "evm/assumptions.h"
#include "prove/guess/guide.h"
#include "support/lists.h"

enum {
    STORE_SLOTS = SIDES * STORES
};

static term slot_of(const struct path *path, uint32_t slot)
{
    return slot < STORE_SLOTS ? path->stores[slot / STORES][slot % STORES]
                              : path->values[slot - STORE_SLOTS];
}

static struct node *find_node(struct simulation *sim, const struct path *path, enum meeting meeting)
{
    struct walk *walk = sim->walk;
    const uint64_t key = hash_bytes(meeting, path->at, sizeof path->at);
    uint32_t cursor = 0;

    for (uint32_t id; (id = table_probe(&walk->node_index, key, &cursor)) != NO_ID;)
        if (walk->nodes.at[id]->meeting == meeting &&
            memcmp(walk->nodes.at[id]->at, path->at, sizeof path->at) == 0)
            return walk->nodes.at[id];

    struct node *node = ARENA_NEW(sim->arena, struct node, 1);
    *node = (struct node){.id = walk->nodes.count,
                          .at = {path->at[BEFORE], path->at[AFTER]},
                          .meeting = meeting,
                          .rank = guide_rank(sim, path->at),
                          .slot_count = STORE_SLOTS,
                          .most_facts = UINT32_MAX};
    for (unsigned side = 0; side < SIDES; side++)
        node->slot_count += kept_values(sim, side, path->at[side])->count;
    node->classes = ARENA_NEW(sim->arena, uint64_t, node->slot_count);
    guide_classes(sim, node, node->classes + STORE_SLOTS);
    table_add(sim->arena, &walk->node_index, key, node->id);
    VEC_PUSH(sim->arena, &walk->nodes, node);
    return node;
}

static void queue(struct simulation *sim, struct node *node)
{
    struct walk *walk = sim->walk;
    uint32_t place = walk->waiting.count;

    VEC_PUSH(sim->arena, &walk->waiting, node);
    for (; place > 0 && walk->waiting.at[place - 1]->rank < node->rank; place--)
        walk->waiting.at[place] = walk->waiting.at[place - 1];
    walk->waiting.at[place] = node;
}

static bool same_tuple(const struct node *node, uint32_t first, uint32_t second)
{
    VEC_EACH (arrival, &node->arrivals)
        if (slot_of(arrival, first) != slot_of(arrival, second))
            return false;
    return node->classes[first] == node->classes[second];
}

/* NULL if some arrival has no term for the slot. */
static term merge_slot(struct simulation *sim, struct node *node, struct table *tuples,
                       uint32_t slot)
{
    const term first = slot_of(node->arrivals.at, slot);
    bool varies = node->classes[slot] != 0;
    word may = word_mask(varies ? WORD_BITS : 0);
    uint64_t hash = node->classes[slot];
    uint32_t cursor = 0;

    VEC_EACH (arrival, &node->arrivals) {
        const term each = slot_of(arrival, slot);

        if (each == NULL)
            return NULL;
        varies |= each != first;
        may = word_or(may, each->may);
        hash = hash_mix(hash, each->id);
    }
    if (!varies)
        return first;
    for (uint32_t index; (index = table_probe(tuples, hash, &cursor)) != NO_ID;)
        if (same_tuple(node, slot, node->leaders.at[index]))
            return node->variables.at[index];
    table_add(sim->arena, tuples, hash, node->variables.count);
    VEC_PUSH(sim->arena, &node->leaders, slot);
    VEC_PUSH(sim->arena, &node->variables, term_variable(sim->terms, may));
    return VEC_LAST(&node->variables);
}

term variable_on_arrival(const struct node *node, const struct path *arrival, uint32_t index)
{
    return slot_of(arrival, node->leaders.at[index]);
}

/* The count of trips is 0 on an arrival from outside, and one more on each that comes late. That it
 * stays below 2^TRIP_BITS is the premise on gas. */
term term_on_arrival(struct simulation *sim, const struct node *node, const struct path *arrival,
                     term value)
{
    const bool is_early =
        arrival >= node->arrivals.at && arrival < node->arrivals.at + node->arrivals.count;
    term *actual = arena_reserve(sim->arena, node->variables.count, sizeof(term));

    actual[0] = is_early ? term_small(sim->terms, 0)
                         : term_offset(sim->terms, node->variables.at[0], word_of(1));
    for (uint32_t i = 1; i < node->variables.count; i++)
        actual[i] = variable_on_arrival(node, arrival, i);
    return term_substitute(sim->terms, value, node->variables.count, node->variables.at, actual);
}

static bool holds_on(struct simulation *sim, const struct node *node, const struct path *arrival,
                     term claim)
{
    const term truth = term_on_arrival(sim, node, arrival, claim);

    return truth != NULL && path_shows(sim, arrival, truth, EFFORT_FULL);
}

static void add_claims(struct simulation *sim, struct node *node)
{
    node->claims = guide_claims(sim, node);
    for (uint32_t i = 0; i < node->claims.count; i++) {
        term *claim = &node->claims.at[i];

        if (id_vec_find(&node->failed_claims, i) != NO_ID)
            *claim = NULL;
        VEC_EACH (arrival, &node->arrivals)
            if (*claim != NULL && !holds_on(sim, node, arrival, *claim))
                *claim = NULL;
        if (*claim == NULL)
            continue;
        node->path.facts = fact_add(sim->terms, node->path.facts, *claim);
        sim->premises |= PREMISE_GAS; /* it may speak of the trips */
    }
}

static void merge(struct simulation *sim, struct node *node)
{
    term *values = arena_reserve(sim->arena, node->slot_count - STORE_SLOTS, sizeof(term));
    const struct fact *facts = node->arrivals.at->facts;
    struct table tuples = {0};

    VEC_EACH (arrival, &node->arrivals)
        facts = facts_in_common(facts, arrival->facts);
    while (facts != NULL && facts->count > node->most_facts)
        facts = facts->older;
    node->inherited = facts;
    node->path = (struct path){
        .at = {node->at[BEFORE], node->at[AFTER]}, .facts = facts, .values = values, .from = node};
    node->variables = (term_vec){0};
    node->leaders = (id_vec){0};
    VEC_PUSH(sim->arena, &node->variables, term_variable(sim->terms, word_mask(TRIP_BITS)));
    VEC_PUSH(sim->arena, &node->leaders, NO_ID);
    for (uint32_t slot = 0; slot < node->slot_count; slot++)
        *(slot < STORE_SLOTS ? &node->path.stores[slot / STORES][slot % STORES]
                             : &values[slot - STORE_SLOTS]) = merge_slot(sim, node, &tuples, slot);
    load_values(sim, &node->path);
    add_claims(sim, node);
    if (sim->theory->merge != NULL)
        sim->theory->merge(sim, node);
}

struct node *next_node(struct simulation *sim)
{
    struct walk *walk = sim->walk;

    while (walk->waiting.count > 0) {
        struct node *node = VEC_POP(&walk->waiting);

        if (node->has_run || node->arrivals.count == 0)
            continue;
        node->has_run = true;
        node->edges_before = walk->edges.count;
        VEC_PUSH(sim->arena, &walk->ran, node);
        merge(sim, node);
        return node;
    }
    return NULL;
}

/* The slot whose term a late path must have in this one too, or NO_ID if it must keep the node's.
 */
static uint32_t leader_of(const struct node *node, uint32_t slot)
{
    const term own = slot_of(&node->path, slot);

    for (uint32_t i = 1; own->op == TERM_VARIABLE && i < node->variables.count; i++)
        if (node->variables.at[i] == own)
            return node->leaders.at[i];
    return NO_ID;
}

static bool covers_slots(struct node *node, const struct path *late)
{
    bool covered = true;

    for (uint32_t slot = 0; slot < node->slot_count; slot++) {
        const term own = slot_of(&node->path, slot);
        const term actual = slot_of(late, slot);

        if (own == NULL)
            continue;
        const uint32_t leader = leader_of(node, slot);
        if (actual == (leader == NO_ID ? own : slot_of(late, leader)) &&
            word_equal(word_or(actual->may, own->may), own->may))
            continue;
        node->classes[slot] = hash_mix(node->classes[slot], actual->id) | 1;
        covered = false;
    }
    return covered;
}

static bool covers(struct simulation *sim, struct node *node, const struct path *late)
{
    const struct fact *common = facts_in_common(node->inherited, late->facts);
    bool covered = covers_slots(node, late) && common == node->inherited;

    if (common != node->inherited)
        node->most_facts = facts_count(common);
    if (!covered)
        return false;
    for (uint32_t i = 0; i < node->claims.count; i++)
        if (node->claims.at[i] != NULL && !holds_on(sim, node, late, node->claims.at[i])) {
            VEC_PUSH(sim->arena, &node->failed_claims, i);
            covered = false;
        }
    return covered && (sim->theory->covers == NULL || sim->theory->covers(sim, node, late));
}

/* Every pending path stems from the node that ran last. */
static void take_back(struct simulation *sim, const struct node *node)
{
    struct walk *walk = sim->walk;

    walk->pending.count = 0;
    while (walk->edges.count > node->edges_before) {
        const struct edge edge = VEC_POP(&walk->edges);

        edge.to->arrivals.count -= !edge.is_late;
    }
    while (node->has_run) {
        struct node *undone = VEC_POP(&walk->ran);

        undone->has_run = false;
        if (undone->arrivals.count > 0)
            queue(sim, undone);
    }
}

bool arrive(struct simulation *sim, struct path *path, enum meeting meeting)
{
    struct node *node = find_node(sim, path, meeting);

    save_values(sim, path);
    VEC_PUSH(
        sim->arena, &sim->walk->edges,
        (struct edge){path->from, node, {path->moved[BEFORE], path->moved[AFTER]}, node->has_run});
    if (!node->has_run) {
        VEC_PUSH(sim->arena, &node->arrivals, *path);
        if (node->arrivals.count == 1)
            queue(sim, node);
        return true;
    }
    for (uint32_t slot = 0; slot < node->slot_count; slot++)
        if (slot_of(path, slot) == NULL && slot_of(&node->path, slot) != NULL)
            return give_up(sim, "a value is used where it has none");
    node->is_reentered = true;
    if (!covers(sim, node, path))
        take_back(sim, node);
    return true;
}

/* Removes nodes that no edge enters on which the side stands still, until none is left. */
static bool cycles_move(struct simulation *sim, enum side side)
{
    const struct walk *walk = sim->walk;
    struct lists leaving = new_lists(sim->arena, walk->nodes.count);
    uint32_t *entering = ARENA_NEW(sim->arena, uint32_t, walk->nodes.count);
    id_vec free_nodes = {0};

    for (uint32_t i = 0; i < walk->edges.count; i++) {
        const struct edge *edge = &walk->edges.at[i];

        if (edge->from != NULL && !edge->moved[side]) {
            add_once(&leaving, edge->from->id, i);
            entering[edge->to->id]++;
        }
    }
    for (uint32_t id = 0; id < walk->nodes.count; id++)
        if (entering[id] == 0)
            VEC_PUSH(sim->arena, &free_nodes, id);
    for (uint32_t i = 0; i < free_nodes.count; i++)
        for (uint32_t link = leaving.first[free_nodes.at[i]]; link != NO_ID;
             link = leaving.links.at[link].next) {
            const uint32_t to = walk->edges.at[leaving.links.at[link].id].to->id;

            if (--entering[to] == 0)
                VEC_PUSH(sim->arena, &free_nodes, to);
        }
    return free_nodes.count == walk->nodes.count;
}

bool cycles_move_both(struct simulation *sim)
{
    return (cycles_move(sim, BEFORE) && cycles_move(sim, AFTER)) ||
           give_up(sim, "one side may loop while the other does not");
}
