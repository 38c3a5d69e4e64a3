/* Lays a routine's nodes out as the blocks of a function. A node joins the block of its only
 * predecessor, unless -O0 must keep it apart. A dispatch becomes a chain of branches. */
#include "lift/build.h"

static uint32_t location_of(const struct builder *builder, uint32_t id)
{
    const struct segment *segment = &builder->segments->all.at[id];

    return segment->first < segment->end ? segment->first : NO_ID;
}

static block_id add_block(struct builder *builder, struct node *first)
{
    VEC_PUSH(builder->scratch, &builder->heads, first);
    return ir_new_block(builder->fn, first != NULL ? location_of(builder, first->segment) : NO_ID);
}

static void reach_node(const struct builder *builder, node_vec *nodes, struct node *node)
{
    if (node != NULL && node->pred_count++ == 0)
        VEC_PUSH(builder->scratch, nodes, node);
}

static void drop_impossible_arms(struct node *node)
{
    uint32_t kept = 0;

    VEC_EACH (arm, &node->arms)
        if ((*arm)->kind != NODE_INVALID)
            node->arms.at[kept++] = *arm;
    node->arms.count = kept;
}

static node_vec collect_nodes(struct builder *builder)
{
    node_vec nodes = {0};

    builder->slot_count = builder->routine->reach;
    reach_node(builder, &nodes, builder->routine->root);
    for (uint32_t i = 0; i < nodes.count; i++) {
        struct node *node = nodes.at[i];
        const int32_t left =
            node->kind == NODE_CALL && node->callee->returns ? node->callee->exit_height : 0;

        builder->slot_count =
            MAX_OF(builder->slot_count, slot_of(builder, node->out.height + MAX_OF(left, 0)));
        reach_node(builder, &nodes, node->succs[1]);
        reach_node(builder, &nodes, node->succs[0]);
        drop_impossible_arms(node);
        VEC_EACH (arm, &node->arms)
            reach_node(builder, &nodes, *arm);
    }
    return nodes;
}

static void start_block(struct builder *builder, struct node *node)
{
    if (node != NULL && node->block == NO_ID)
        node->block = add_block(builder, node);
}

/* A sealed node counts positions from 0, whatever the height before it, which does no harm inside a
 * block: it reads no slot that it has not written, and nothing after it reads any. */
static void start_blocks_after(struct builder *builder, const struct node *node)
{
    const bool keep_apart =
        builder->program->settings->level == LEVEL_O0 && node != builder->routine->root;

    for (uint32_t i = 2; i-- > 0;)
        if (node->succs[i] != NULL &&
            (keep_apart || node->kind == NODE_BRANCH || node->succs[i]->pred_count > 1))
            start_block(builder, node->succs[i]);
    VEC_EACH (arm, &node->arms)
        start_block(builder, *arm);
}

static void connect_branch(struct builder *builder, block_id block, const struct node *node)
{
    block_id taken = node->succs[0]->block;

    if (node->succs[0] == node->succs[1]) {
        taken = add_block(builder, NULL);
        ir_set_terminator(builder->fn, taken, IR_GOTO, 0, NULL,
                          segment_in(builder, node)->exit.item);
        ir_add_edge(builder->fn, taken, node->succs[0]->block);
    }
    ir_add_edge(builder->fn, block, taken);
    ir_add_edge(builder->fn, block, node->succs[1]->block);
}

static void connect_block(struct builder *builder, block_id block)
{
    const struct node *last = builder->heads.at[block];

    while (next_in_block(last) != NULL)
        last = next_in_block(last);
    if (last->kind == NODE_BRANCH)
        connect_branch(builder, block, last);
    else if (last->succs[0] != NULL)
        ir_add_edge(builder->fn, block, last->succs[0]->block);
    VEC_EACH (arm, &last->arms) {
        const block_id otherwise = add_block(builder, NULL);

        ir_add_edge(builder->fn, block, (*arm)->block);
        ir_add_edge(builder->fn, block, otherwise);
        block = otherwise;
    }
}

void lay_out_blocks(struct builder *builder)
{
    struct function *fn = builder->fn;
    struct node *root = builder->routine->root;
    const node_vec nodes = collect_nodes(builder);

    root->block = fn->entry;
    fn->location = ir_block(fn, fn->entry)->location =
        location_of(builder, builder->routine->segment);
    VEC_PUSH(builder->scratch, &builder->heads, root);
    VEC_EACH (node, &nodes)
        start_blocks_after(builder, *node);
    for (block_id block = 0, count = fn->blocks.count; block < count; block++)
        connect_block(builder, block);
    ir_canonicalise(fn);
}
