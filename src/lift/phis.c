/* Places phis at iterated dominance frontiers (Cytron et al., 1991), with the stack's slots as the
 * variables.
 *
 * The frontiers themselves can be quadratic in size, so they are never listed. An edge into a join
 * puts that join in the frontier of x if it starts in the dominator subtree of x, and the join's
 * own dominator comes before x in pre-order. With the edges sorted by the pre-order of their
 * starts, a tree of minima finds each such edge in logarithmic time, and an edge once found is
 * taken out until the next slot. So the work follows the writes and the phis, never the height of
 * the stack. */
#include "analysis/dominators.h"
#include "lift/build.h"
#include "lift/lists.h"

struct placer {
    struct builder *builder;
    struct lists writers; /* by slot: blocks */
    uint32_t *first_edge; /* by pre-order number, and one past the last */
    id_vec joins;         /* by edge */
    uint32_t *minima;     /* node n has children 2n and 2n + 1; edge e is node joins.count + e */
    uint32_t *placed;     /* by block: the slot of its latest phi */
    id_vec taken;         /* the edges to put back */
};

static void set_key(const struct placer *placer, uint32_t edge, uint32_t key)
{
    size_t node = (size_t)placer->joins.count + edge;

    placer->minima[node] = key;
    while ((node /= 2) > 0)
        placer->minima[node] = MIN_OF(placer->minima[2 * node], placer->minima[2 * node + 1]);
}

static void put_edge(const struct placer *placer, uint32_t edge)
{
    const struct function *fn = placer->builder->fn;

    set_key(placer, edge, ir_block(fn, ir_block(fn, placer->joins.at[edge])->idom)->dom_enter);
}

/* A sealed join reads no slot, and is left out. */
static void list_edges(struct placer *placer)
{
    const struct builder *builder = placer->builder;
    const struct function *fn = builder->fn;

    placer->first_edge = ARENA_NEW(builder->scratch, uint32_t, (size_t)fn->blocks.count + 1);
    for (uint32_t number = 0; number < fn->blocks.count; number++) {
        VEC_EACH (succ, &ir_block(fn, builder->preorder[number])->succs)
            if (ir_block(fn, *succ)->preds.count > 1 &&
                !segment_in(builder, builder->plans.at[*succ].first)->sealed)
                VEC_PUSH(builder->scratch, &placer->joins, *succ);
        placer->first_edge[number + 1] = placer->joins.count;
    }
    placer->minima = arena_filled(builder->scratch, 2 * (size_t)placer->joins.count, NO_ID);
    for (uint32_t edge = 0; edge < placer->joins.count; edge++)
        put_edge(placer, edge);
}

static void add_writes(const struct builder *builder, struct lists *writers, block_id block,
                       const struct node *node)
{
    VEC_EACH (write, &segment_in(builder, node)->writes)
        add_once(writers, slot_of(builder, node->in.height + write->position), block);
    if (node->kind != NODE_CALL || !node->callee->returns)
        return;
    const uint32_t base = slot_of(builder, node->out.height) - node->callee->reach;
    for (uint32_t i = 0; i < words_left_by(node->callee); i++)
        add_once(writers, base + i, block);
}

/* Slots ascend, so an edge to a join whose stack is too low for this one is never wanted again. */
static void take_edge(struct placer *placer, uint32_t edge, uint32_t slot)
{
    struct builder *builder = placer->builder;
    const block_id join = placer->joins.at[edge];
    struct plan *plan = &builder->plans.at[join];

    set_key(placer, edge, NO_ID);
    if (slot >= slot_of(builder, plan->first->in.height))
        return;
    VEC_PUSH(builder->scratch, &placer->taken, edge);
    if (placer->placed[join] == slot)
        return;
    placer->placed[join] = slot;
    ir_new_phi(builder->fn, join, ir_block(builder->fn, join)->origin);
    VEC_PUSH(builder->scratch, &plan->phi_slots, slot);
    add_once(&placer->writers, slot, join);
}

static void take_edges_under(struct placer *placer, size_t top, uint32_t bound, uint32_t slot)
{
    while (placer->minima[top] < bound) {
        size_t node = top;

        while (node < placer->joins.count)
            node = 2 * node + (placer->minima[2 * node] >= bound);
        take_edge(placer, (uint32_t)(node - placer->joins.count), slot);
    }
}

static void visit_frontier(struct placer *placer, const struct block *writer, uint32_t slot)
{
    size_t low = (size_t)placer->joins.count + placer->first_edge[writer->dom_enter];
    size_t high = (size_t)placer->joins.count + placer->first_edge[writer->dom_leave];

    for (; low < high; low /= 2, high /= 2) {
        if (low % 2 == 1)
            take_edges_under(placer, low++, writer->dom_enter, slot);
        if (high % 2 == 1)
            take_edges_under(placer, --high, writer->dom_enter, slot);
    }
}

void place_phis(struct builder *builder)
{
    const struct function *fn = builder->fn;
    struct placer placer = {.builder = builder};

    list_edges(&placer);
    if (placer.joins.count == 0)
        return;
    placer.writers = new_lists(builder->scratch, builder->slot_count);
    placer.placed = arena_filled(builder->scratch, fn->blocks.count, NO_ID);
    for (block_id block = 0; block < fn->blocks.count; block++)
        for (const struct node *node = builder->plans.at[block].first;
             node != NULL && node->kind != NODE_INVALID; node = next_in_block(node))
            add_writes(builder, &placer.writers, block, node);
    for (uint32_t slot = 0; slot < builder->slot_count; slot++) {
        while (placer.writers.first[slot] != NO_ID) {
            const struct link writer = placer.writers.links.at[placer.writers.first[slot]];

            placer.writers.first[slot] = writer.next;
            visit_frontier(&placer, ir_block(fn, writer.id), slot);
        }
        while (placer.taken.count > 0)
            put_edge(&placer, VEC_POP(&placer.taken));
    }
}
