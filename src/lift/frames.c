/* The jumps that STRATEGY_TYPED treats in its own way.
 *
 * What exploring finds of a function that calls through a pointer may come from a path that cannot
 * run, so it cannot say how many arguments the function takes. The call says so instead, and the
 * function is explored as a *frame*, once for each such number. Other functions are explored free
 * of any hypothesis, as in every strategy, and what is found of them is exact. */
#include "lift/explorer.h"

/* A return label follows its call. */
void expect_return_labels(struct explorer *explorer)
{
    VEC_EACH (segment, &explorer->segments->all) {
        if (segment->following == NO_ID || !jumps_to_label(segment))
            continue;
        const uint32_t after = explorer->segments->of_label[segment->following];
        explorer->lore[after].steers = !segment_at(explorer, after)->pointed;
    }
}

uint32_t sure_return_depth(const struct explorer *explorer, const struct node *node)
{
    return jumps_to_label(segment_at(explorer, node->segment)) ? following_depth(explorer, node)
                                                               : NO_ID;
}

/* NULL if the function at `segment` is known not to have its return address at `depth`. */
static struct routine *frame_for(struct explorer *explorer, uint32_t segment, uint32_t depth)
{
    const uint64_t key = (uint64_t)segment << 32 | depth;
    const uint32_t id = table_get(&explorer->frame_index, key);
    struct routine *frame = id != NO_ID ? explorer->routines.at[id] : NULL;

    if (frame == NULL) {
        frame = new_routine(explorer, segment, depth);
        table_set(explorer->arena, &explorer->frame_index, key, frame->id);
    }
    return frame->root->succs[0] != NULL ? frame : NULL;
}

static void call_frame(struct explorer *explorer, struct node *node, uint32_t depth)
{
    node->kind = NODE_CALL;
    VEC_PUSH(explorer->arena, &explorer->work, node);
    node->callee = frame_for(explorer, node->target, depth);
    if (node->callee != NULL) {
        VEC_PUSH(explorer->arena, &node->callee->sites, node);
        pass_arguments(explorer, node);
    } else if (is_arm(explorer, node)) {
        node->kind = NODE_INVALID;
    } else {
        note_touch(explorer, node->out.height - 1 - (int32_t)depth);
        refute_at(explorer, node);
    }
}

/* A jump backwards that is no call closes a loop. Every run enters the loop first, and at the same
 * height, so only forward paths need bring new heights to its head. That stops a wrong hypothesis
 * from piling up words for ever. It is an argument about runs, not about how the code was laid out,
 * so probes must not build on it. */
bool closes_loop(const struct explorer *explorer, const struct node *node, uint32_t target)
{
    const struct segment *from = segment_at(explorer, jumper_of(node)->segment);
    const struct segment *to = segment_at(explorer, target);

    return node->hypothesis != NULL && (jumps_to_label(from) || from->ending == END_BRANCH) &&
           to->reaches_pointer && !to->sealed && to->first <= from->first;
}

/* Each call is probed once: one through a pointer at its last arm. The stack of a sealed node lacks
 * what the code after the call would need. */
static bool needs_probe(const struct explorer *explorer, const struct node *node)
{
    if (segment_at(explorer, node->segment)->is_arm)
        return !segment_at(explorer, node->segment + 1)->is_arm;
    return !segment_at(explorer, node->segment)->sealed &&
           segment_at(explorer, node->target)->reaches_pointer;
}

bool jump_typed(struct explorer *explorer, struct node *node)
{
    const uint32_t depth = sure_return_depth(explorer, node);
    const bool sure = depth != NO_ID;
    const bool arm = is_arm(explorer, node);

    if (needs_probe(explorer, node))
        start_probe(explorer, node, depth);
    if (arm && !sure)
        refute_at(explorer, node);
    else if (segment_at(explorer, node->target)->reaches_pointer && sure)
        call_frame(explorer, node, depth);
    else if (arm && explorer->lore[node->target].irregular)
        copy_target(explorer, node);
    else if (arm)
        start_call(explorer, node);
    else if (closes_loop(explorer, node, node->target))
        VEC_PUSH(explorer->arena, &explorer->back_edges, node);
    else
        return false;
    return true;
}

/* Until a round has run to its end without fault, a loop may yet be entered at another height. */
bool close_loops(struct explorer *explorer)
{
    const uint32_t count = explorer->back_edges.count;

    explorer->budget -= count;
    explorer->back_edges.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        struct node *node = explorer->back_edges.at[i];

        explorer->hypothesis = node->hypothesis;
        if (has_node_at_height(explorer, node->routine, node->target, node->out.height))
            node->succs[0] = enter_segment(explorer, node->routine, node->target, node->out);
        else
            explorer->back_edges.at[explorer->back_edges.count++] = node;
    }
    if (explorer->back_edges.count < count)
        return true;
    if (explorer->again || explorer->probing || explorer->misfit.reason != NULL)
        return false;
    VEC_EACH (node, &explorer->back_edges) {
        explorer->hypothesis = (*node)->hypothesis;
        refute_at(explorer, *node);
    }
    return false;
}
