/* Dominators by Semi-NCA (Georgiadis, 2005), which stays near linear where one revert block has
 * thousands of predecessors. Nodes are the blocks in depth-first pre-order. */
#include "ir/dominators.h"

struct node {
    block_id block;
    uint32_t parent;
    uint32_t ancestor; /* in the forest of linked nodes, with path compression */
    uint32_t best;     /* the least semidominator on the path to `ancestor` */
    uint32_t semi;
    uint32_t tried; /* successors visited so far */
};

static void number_nodes(const struct function *fn, struct node *nodes, uint32_t *number)
{
    uint32_t count = 1;

    nodes[0] = (struct node){.block = fn->entry, .parent = NO_ID};
    number[fn->entry] = 0;
    for (uint32_t at = 0; at != NO_ID;) {
        const id_vec *succs = &ir_block(fn, nodes[at].block)->succs;

        if (nodes[at].tried == succs->count) {
            at = nodes[at].parent;
            continue;
        }
        const block_id succ = succs->at[nodes[at].tried++];
        if (number[succ] == NO_ID) {
            nodes[count] = (struct node){succ, at, at, count, count, 0};
            at = number[succ] = count++;
        }
    }
}

/* Nodes from `linked` on are in the forest. */
static uint32_t least_semidominator(struct node *nodes, uint32_t node, uint32_t linked,
                                    uint32_t *path)
{
    uint32_t depth = 0;

    if (node < linked)
        return node;
    for (uint32_t at = node; nodes[at].ancestor >= linked; at = nodes[at].ancestor)
        path[depth++] = at;
    while (depth > 0) {
        struct node *below = &nodes[path[--depth]];
        const struct node *above = &nodes[below->ancestor];

        below->best = MIN_OF(below->best, above->best);
        below->ancestor = above->ancestor;
    }
    return nodes[node].best;
}

/* A subtree's size comes first; each child then takes the next free run of its parent's numbers. */
static void number_tree(const struct function *fn)
{
    struct dominance *tree = fn->analyses.dominators.at;

    for (uint32_t i = fn->order.count; i-- > 1;)
        tree[tree[fn->order.at[i]].parent].end += tree[fn->order.at[i]].end;
    VEC_EACH (each, &fn->order) {
        struct dominance *node = &tree[*each];

        if (node->parent != NO_ID) {
            node->number = tree[node->parent].end;
            tree[node->parent].end += node->end;
        }
        node->end = node->number + 1;
    }
}

void find_dominators(struct function *fn)
{
    if ((fn->analyses.valid & ANALYSIS_DOMINATORS) != 0)
        return;
    struct arena *scratch = fn->program->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    const uint32_t count = fn->order.count;
    struct node *nodes = arena_reserve(scratch, count, sizeof *nodes);
    uint32_t *path = arena_reserve(scratch, count, sizeof *path);
    uint32_t *number = arena_filled(scratch, fn->blocks.count, NO_ID);

    number_nodes(fn, nodes, number);
    for (uint32_t i = count; i-- > 1;) {
        VEC_EACH (pred, &ir_block(fn, nodes[i].block)->preds) {
            const uint32_t semi = least_semidominator(nodes, number[*pred], i + 1, path);

            nodes[i].semi = MIN_OF(nodes[i].semi, semi);
        }
        nodes[i].best = nodes[i].semi;
    }
    SIZE_BY_BLOCK(fn, &fn->analyses.dominators);
    for (block_id id = 0; id < fn->blocks.count; id++)
        fn->analyses.dominators.at[id] = (struct dominance){NO_ID, 0, number[id] != NO_ID};
    for (uint32_t i = 1; i < count; i++) {
        while (nodes[i].parent > nodes[i].semi)
            nodes[i].parent = nodes[nodes[i].parent].parent;
        fn->analyses.dominators.at[nodes[i].block].parent = nodes[nodes[i].parent].block;
    }
    number_tree(fn);
    arena_release(scratch, mark);
    fn->analyses.valid |= ANALYSIS_DOMINATORS;
}

const block_id *blocks_by_dominance(struct function *fn)
{
    find_dominators(fn);
    block_id *blocks = arena_reserve(fn->program->scratch, fn->order.count, sizeof *blocks);
    VEC_EACH (id, &fn->order)
        blocks[preorder_number(fn, *id)] = *id;
    return blocks;
}

block_id common_dominator(const struct function *fn, block_id a, block_id b)
{
    /* Climbing from the earlier block is the shorter way when one lies far below the other. */
    block_id above = preorder_number(fn, a) < preorder_number(fn, b) ? a : b;
    const block_id below = above == a ? b : a;

    while (!dominates(fn, above, below))
        above = immediate_dominator(fn, above);
    return above;
}
