/* Lays a routine's nodes out as the blocks of a function. A node joins the block of its only
 * predecessor, unless -O0 must keep it apart. A dispatch becomes a chain of branches. */
#include "lift/build.h"

static uint32_t location_of(const struct lifter *lifter, uint32_t id)
{
    const struct segment *segment = &lifter->segments->all.at[id];

    return segment->first < segment->end ? segment->first : NO_ID;
}

static block_id add_block(struct lifter *lifter, struct node *first)
{
    VEC_PUSH(lifter->scratch, &lifter->heads, first);
    return ir_new_block(lifter->fn, first != NULL ? location_of(lifter, first->segment) : NO_ID);
}

static void reach_node(const struct lifter *lifter, node_vec *nodes, struct node *node)
{
    if (node != NULL && node->pred_count++ == 0)
        VEC_PUSH(lifter->scratch, nodes, node);
}

static void drop_impossible_arms(struct node *node)
{
    uint32_t kept = 0;

    VEC_EACH (arm, &node->arms)
        if ((*arm)->kind != NODE_INVALID)
            node->arms.at[kept++] = *arm;
    node->arms.count = kept;
}

static node_vec collect_nodes(struct lifter *lifter)
{
    node_vec nodes = {0};

    lifter->slot_count = lifter->routine->input_count;
    reach_node(lifter, &nodes, lifter->routine->root);
    for (uint32_t i = 0; i < nodes.count; i++) {
        struct node *node = nodes.at[i];
        const int32_t left =
            node->kind == NODE_CALL && node->callee->returns ? node->callee->exit_height : 0;

        lifter->slot_count =
            MAX_OF(lifter->slot_count, slot_of(lifter, node->out.height + MAX_OF(left, 0)));
        reach_node(lifter, &nodes, node->succs[1]);
        reach_node(lifter, &nodes, node->succs[0]);
        drop_impossible_arms(node);
        VEC_EACH (arm, &node->arms)
            reach_node(lifter, &nodes, *arm);
    }
    return nodes;
}

static void start_block(struct lifter *lifter, struct node *node)
{
    if (node != NULL && node->block == NO_ID)
        node->block = add_block(lifter, node);
}

/* A sealed node counts positions from 0, whatever the height before it, which does no harm inside a
 * block: it reads no slot that it has not written, and nothing after it reads any. */
static void start_blocks_after(struct lifter *lifter, const struct node *node)
{
    const bool keep_apart =
        lifter->program->settings->level == LEVEL_O0 && node != lifter->routine->root;

    for (uint32_t i = 2; i-- > 0;)
        if (node->succs[i] != NULL &&
            (keep_apart || node->kind == NODE_BRANCH || node->succs[i]->pred_count > 1))
            start_block(lifter, node->succs[i]);
    VEC_EACH (arm, &node->arms)
        start_block(lifter, *arm);
}

static void connect_branch(struct lifter *lifter, block_id block, const struct node *node)
{
    block_id taken = node->succs[0]->block;

    if (node->succs[0] == node->succs[1]) {
        taken = add_block(lifter, NULL);
        ir_set_terminator(lifter->fn, taken, IR_GOTO, 0, NULL, segment_in(lifter, node)->exit.item);
        ir_add_edge(lifter->fn, taken, node->succs[0]->block);
    }
    ir_add_edge(lifter->fn, block, taken);
    ir_add_edge(lifter->fn, block, node->succs[1]->block);
}

static void connect_block(struct lifter *lifter, block_id block)
{
    const struct node *last = lifter->heads.at[block];

    while (next_in_block(last) != NULL)
        last = next_in_block(last);
    if (last->kind == NODE_BRANCH)
        connect_branch(lifter, block, last);
    else if (last->succs[0] != NULL)
        ir_add_edge(lifter->fn, block, last->succs[0]->block);
    VEC_EACH (arm, &last->arms) {
        const block_id otherwise = add_block(lifter, NULL);

        ir_add_edge(lifter->fn, block, (*arm)->block);
        ir_add_edge(lifter->fn, block, otherwise);
        block = otherwise;
    }
}

void lay_out_blocks(struct lifter *lifter)
{
    struct function *fn = lifter->fn;
    struct node *root = lifter->routine->root;
    const node_vec nodes = collect_nodes(lifter);

    root->block = fn->entry;
    fn->location = ir_block(fn, fn->entry)->location =
        location_of(lifter, lifter->routine->segment);
    VEC_PUSH(lifter->scratch, &lifter->heads, root);
    VEC_EACH (node, &nodes)
        start_blocks_after(lifter, *node);
    for (block_id block = 0, count = fn->blocks.count; block < count; block++)
        connect_block(lifter, block);
    ir_canonicalise(fn);
}
