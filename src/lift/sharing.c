/* Code that is reached at several heights is copied for each, as a contract's fallback function is
 * from before and after the selector is loaded. Once a round has found its calls, such code may
 * turn out never to look at the stack that it was entered with. Then one copy serves all. */
#include "lift/explorer.h"

/* The lowest position that a node touches. A return counts as touching all, and so does a path that
 * was ruled out, since that may be due to what lies below. */
static int32_t lowest_position(const struct explorer *explorer, const struct node *node)
{
    const int32_t own = node->in.height - (int32_t)segment_at(explorer, node->segment)->input_count;

    if (node->kind == NODE_LEAVE || node->kind == NODE_INVALID)
        return INT32_MIN;
    if (node->kind == NODE_CALL)
        return MIN_OF(own, node->out.height - (int32_t)node->callee->input_count);
    return own;
}

static void queue(struct explorer *explorer, struct node *node, uint32_t search)
{
    if (node != NULL && node->searched != search && !segment_at(explorer, node->segment)->sealed) {
        node->searched = search;
        VEC_PUSH(explorer->arena, &explorer->work, node);
    }
}

/* What is left of the round's budget bounds all the searches together. */
static bool stays_above(struct explorer *explorer, struct node *start, uint32_t search)
{
    explorer->work.count = 0;
    queue(explorer, start, search);
    while (explorer->work.count > 0) {
        const struct node *node = VEC_POP(&explorer->work);

        if (--explorer->budget < 0 || lowest_position(explorer, node) < start->in.height)
            return false;
        queue(explorer, node->succs[0], search);
        queue(explorer, node->succs[1], search);
        VEC_EACH (arm, &node->arms)
            queue(explorer, *arm, search);
    }
    return true;
}

bool seal_copies(struct explorer *explorer)
{
    bool *succeeded = ARENA_NEW(explorer->arena, bool, (size_t)explorer->copied.count + 1);
    bool sealed = false;

    for (uint32_t search = 1; search <= explorer->copied.count; search++) {
        struct node *node = explorer->copied.at[search - 1];
        struct segment *segment = &explorer->segments->all.at[node->segment];

        if (explorer->strategy == STRATEGY_TYPED && segment->reaches_pointer)
            continue;
        if (segment->sealed || succeeded[node->searched] || !stays_above(explorer, node, search))
            continue;
        segment->sealed = succeeded[search] = sealed = true;
    }
    return sealed;
}
