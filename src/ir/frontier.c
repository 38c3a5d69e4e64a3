/* The frontiers of Cytron et al. (1991) can be quadratic in size, so they are never listed. An edge
 * into a join puts that join in the frontier of x if it starts in the dominator subtree of x, and
 * the join's own dominator comes before x in pre-order. With the edges sorted by the pre-order of
 * their starts, a tree of minima finds each such edge in logarithmic time, and an edge once found
 * is taken out until the next variable. */
#include "ir/frontier.h"

#include "ir/dominators.h"

static void set_key(const struct frontiers *frontiers, uint32_t edge, uint32_t key)
{
    uint32_t *minima = frontiers->minima;
    size_t node = (size_t)frontiers->joins.count + edge;

    minima[node] = key;
    while ((node /= 2) > 0)
        minima[node] = MIN_OF(minima[2 * node], minima[2 * node + 1]);
}

static void put_edge(const struct frontiers *frontiers, uint32_t edge)
{
    const struct function *fn = frontiers->fn;

    set_key(frontiers, edge,
            preorder_number(fn, immediate_dominator(fn, frontiers->joins.at[edge])));
}

struct frontiers find_frontiers(struct function *fn, const uint32_t *bounds)
{
    struct arena *scratch = fn->program->scratch;
    const block_id *preorder = blocks_by_dominance(fn);
    struct frontiers frontiers = {
        .fn = fn,
        .bounds = bounds,
        .first_edge = ARENA_NEW(scratch, uint32_t, (size_t)fn->order.count + 1),
        .found_for = arena_filled(scratch, fn->blocks.count, NO_ID),
    };

    for (uint32_t number = 0; number < fn->order.count; number++) {
        VEC_EACH (succ, &ir_block(fn, preorder[number])->succs)
            if (ir_block(fn, *succ)->preds.count > 1 && bounds[*succ] > 0)
                VEC_PUSH(scratch, &frontiers.joins, *succ);
        frontiers.first_edge[number + 1] = frontiers.joins.count;
    }
    frontiers.minima = arena_filled(scratch, 2 * (size_t)frontiers.joins.count, NO_ID);
    for (uint32_t edge = 0; edge < frontiers.joins.count; edge++)
        put_edge(&frontiers, edge);
    return frontiers;
}

/* Variables ascend, so an edge to a join that is bounded below this one is never wanted again. */
static void take_edge(struct frontiers *frontiers, uint32_t edge, uint32_t variable, id_vec *blocks)
{
    struct arena *scratch = frontiers->fn->program->scratch;
    const block_id join = frontiers->joins.at[edge];

    set_key(frontiers, edge, NO_ID);
    if (variable >= frontiers->bounds[join])
        return;
    VEC_PUSH(scratch, &frontiers->taken, edge);
    if (frontiers->found_for[join] != variable)
        VEC_PUSH(scratch, blocks, join);
    frontiers->found_for[join] = variable;
}

static void take_edges_under(struct frontiers *frontiers, size_t top, uint32_t bound,
                             uint32_t variable, id_vec *blocks)
{
    while (frontiers->minima[top] < bound) {
        size_t node = top;

        while (node < frontiers->joins.count)
            node = 2 * node + (frontiers->minima[2 * node] >= bound);
        take_edge(frontiers, (uint32_t)(node - frontiers->joins.count), variable, blocks);
    }
}

void iterate_frontier(struct frontiers *frontiers, uint32_t variable, id_vec *blocks)
{
    for (uint32_t i = 0; i < blocks->count; i++) {
        const struct dominance node = dominance_of(frontiers->fn, blocks->at[i]);
        size_t low = (size_t)frontiers->joins.count + frontiers->first_edge[node.number];
        size_t high = (size_t)frontiers->joins.count + frontiers->first_edge[node.end];

        for (; low < high; low /= 2, high /= 2) {
            if (low % 2 == 1)
                take_edges_under(frontiers, low++, node.number, variable, blocks);
            if (high % 2 == 1)
                take_edges_under(frontiers, --high, node.number, variable, blocks);
        }
    }
    while (frontiers->taken.count > 0)
        put_edge(frontiers, VEC_POP(&frontiers->taken));
}
