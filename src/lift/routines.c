/* Calls and returns. A routine is explored once, knowing nothing of its callers; the word of theirs
 * that it jumps to is its return address. A jump to it is a call if that word is a label. */
#include "lift/explorer.h"

/* A halting tail with fewer items than this is copied into each routine that shares it. */
enum {
    MIN_SHARED_TAIL = 8
};

struct routine *new_routine(struct explorer *explorer, uint32_t segment, uint32_t return_depth)
{
    struct routine *routine = ARENA_NEW(explorer->arena, struct routine, 1);
    struct hypothesis *callers = explorer->hypothesis;
    const struct stack empty = {0, NULL};

    *routine = (struct routine){
        .id = explorer->routines.count,
        .segment = segment,
        .return_depth = return_depth,
        .is_frame = return_depth != NO_ID,
        .likely_depth = NO_ID,
    };
    VEC_PUSH(explorer->arena, &explorer->routines, routine);
    if (routine->is_frame) {
        routine->input_count = return_depth + 1;
    } else if (routine->id > 0) {
        routine->input_count = explorer->lore[segment].input_count;
        routine->return_depth = explorer->lore[segment].return_depth;
    }
    explorer->hypothesis = NULL;
    const bool possible = !routine->is_frame || suppose(explorer, routine, segment, empty) == NULL;
    routine->root = new_node(explorer, routine, SEGMENT_EMPTY, empty);
    if (possible)
        routine->root->succs[0] = enter_segment(explorer, routine, segment, empty);
    explorer->hypothesis = callers;
    return routine;
}

static void note_change(struct explorer *explorer, struct routine *routine)
{
    if (!routine->changed && routine->sites.count > 0) {
        routine->changed = true;
        VEC_PUSH(explorer->arena, &explorer->changed, routine);
    }
}

void deepen(struct explorer *explorer, struct routine *routine, int32_t position)
{
    note_touch(explorer, position);
    if (position >= -(int32_t)routine->input_count)
        return;
    if (routine->is_frame) {
        refute(explorer);
        return;
    }
    routine->input_count = explorer->lore[routine->segment].input_count = (uint32_t)-position;
    note_change(explorer, routine);
}

void demote(struct explorer *explorer, const struct routine *routine)
{
    if (routine->is_frame)
        refute(explorer);
    else
        explorer->lore[routine->segment].irregular = explorer->again = true;
}

uint32_t following_depth(const struct explorer *explorer, const struct node *node)
{
    const uint32_t following = segment_at(explorer, jumper_of(node)->segment)->following;

    return following == NO_ID ? NO_ID : find_label(node->out, following);
}

bool is_computed_call(const struct explorer *explorer, const struct node *node)
{
    return following_depth(explorer, node) != NO_ID ||
           (segment_at(explorer, node->segment)->jumps_to_pointer && holds_label(node->out));
}

/* solc's via-IR pipeline calls a function that never returns without a return label. */
static bool is_shared_tail(const struct explorer *explorer, const struct node *node,
                           uint32_t target)
{
    const struct segment *segment = segment_at(explorer, target);
    const struct routine *host = explorer->sightings[target].host;

    return segment->is_halting_tail && segment->end - segment->first >= MIN_SHARED_TAIL &&
           explorer->segments->program->settings->level != LEVEL_O0 &&
           (explorer->lore[target].called || (host != NULL && host != node->routine));
}

bool may_be_call(const struct explorer *explorer, const struct node *node, uint32_t target)
{
    const struct segment *segment = segment_at(explorer, target);

    if (segment->is_dispatcher)
        return !explorer->lore[target].irregular;
    if (explorer->strategy == STRATEGY_COPYING || segment->label == NO_ID ||
        explorer->lore[target].irregular ||
        (explorer->strategy == STRATEGY_TYPED && segment->reaches_pointer))
        return false;
    if (is_shared_tail(explorer, node, target))
        return true;
    if (!holds_label(node->out))
        return false;
    if (node->source != NULL && node->source->kind == NODE_DISPATCH)
        return is_computed_call(explorer, node->source);
    if (following_depth(explorer, node) != NO_ID)
        return true;
    if (segment->is_halting_tail && segment_at(explorer, node->segment)->ending != END_JUMP)
        return false;
    return segment->pointed || explorer->lore[target].called ||
           (!segment->is_halting_tail && explorer->sightings[target].inlined);
}

/* The label after a jump suggests the callee's arity, unless the jump is one of several arms. */
static void take_hint(const struct explorer *explorer, const struct node *node,
                      struct routine *callee)
{
    const uint32_t depth = following_depth(explorer, node);

    callee->likely_depth = depth != NO_ID ? depth : find_label(node->out, NO_ID);
    callee->likely_follows =
        depth != NO_ID && node->source == NULL && !segment_at(explorer, node->segment)->is_arm;
}

/* The callee is queued after the call, and so is explored before the call is settled. */
void start_call(struct explorer *explorer, struct node *node)
{
    struct sighting *sighting = &explorer->sightings[node->target];

    node->kind = NODE_CALL;
    VEC_PUSH(explorer->arena, &explorer->work, node);
    if (sighting->routine == NULL)
        sighting->routine = new_routine(explorer, node->target, NO_ID);
    if (!sighting->routine->likely_follows)
        take_hint(explorer, node, sighting->routine);
}

void copy_target(struct explorer *explorer, struct node *node)
{
    node->kind = NODE_INVALID;
    if (is_arm(explorer, node) && suppose(explorer, node->routine, node->target, node->out) != NULL)
        return;
    node->kind = NODE_GOTO;
    node->succs[0] = enter_segment(explorer, node->routine, node->target, node->out);
    explorer->hypothesis = node->hypothesis;
}

/* The position of the return address in the caller's stack; above its top if there is none. */
static int32_t return_position(const struct node *node, const struct routine *callee)
{
    if (callee->return_depth == NO_ID)
        return node->out.height;
    return node->out.height - 1 - (int32_t)callee->return_depth;
}

/* The arguments of a function of the source are data, even a word that steers elsewhere. */
static bool takes_only_data(const struct explorer *explorer, const struct node *node,
                            const struct routine *callee)
{
    const uint32_t depth = sure_return_depth(explorer, node);

    return explorer->strategy == STRATEGY_TYPED && depth != NO_ID &&
           (!callee->returns || depth == callee->return_depth);
}

/* A call needs a label for a return address, and no argument that must be followed. The callee's
 * inputs must not pass the bottom of the stack. A call that never returns must leave a label
 * behind, or else it might be a loop that recursion cannot stand for. */
static bool call_fits(const struct explorer *explorer, const struct node *node,
                      const struct routine *callee)
{
    const int32_t base = node->out.height - (int32_t)callee->input_count;
    const int32_t address = return_position(node, callee);
    const bool only_data = takes_only_data(explorer, node, callee);
    const struct cell *cursor = node->out.top;

    if (base < 0 && node->routine == explorer->start)
        return false;
    for (int32_t position = node->out.height - 1; position >= base; position--) {
        const ref token = next_token(node->routine, &cursor, position);

        if (position == address ? ref_kind(token) != REF_LABEL
                                : !only_data && token_steers(explorer, node->routine, token))
            return false;
    }
    (void)next_token(node->routine, &cursor, base - 1);
    return callee->returns || segment_at(explorer, callee->segment)->is_halting_tail ||
           holds_label((struct stack){base, cursor});
}

/* Whether an arm leads to a function that takes other arguments than the call gives. */
static bool is_ill_typed(const struct explorer *explorer, const struct node *node,
                         const struct routine *callee)
{
    const struct cell *cursor = node->out.top;

    if (!is_arm(explorer, node))
        return false;
    const uint32_t depth = sure_return_depth(explorer, node);
    if (depth != NO_ID)
        return callee->returns ? callee->return_depth != depth : callee->input_count > depth + 1;
    return callee->returns &&
           ref_kind(next_token(node->routine, &cursor, return_position(node, callee))) != REF_LABEL;
}

/* Whether it is a hypothesis that a call returns with what exploring has seen its callee leave. */
static bool is_hypothetical(const struct explorer *explorer, const struct node *node)
{
    return is_arm(explorer, node) || !node->callee->exit_is_exact;
}

/* The call cannot return as its callee seems to. If that is exact, the call is never made. */
static void rule_out_return(struct explorer *explorer, struct node *node)
{
    if (node->callee->exit_is_exact)
        node->kind = NODE_INVALID;
    else
        node->succs[0] = enter_segment(explorer, node->routine, SEGMENT_INVALID, node->out);
}

void pass_arguments(struct explorer *explorer, struct node *node)
{
    const int32_t base = node->out.height - (int32_t)node->callee->input_count;
    const int32_t address = return_position(node, node->callee);
    const struct cell *cursor = node->out.top;

    deepen(explorer, node->routine, base);
    for (int32_t position = node->out.height - 1; position >= base; position--) {
        const ref token = next_token(node->routine, &cursor, position);

        if (position == address)
            node->return_label = ref_index(token);
        else
            lose_token(explorer, node->routine, token, LOSS_BLURRED);
    }
}

static void resume(struct explorer *explorer, struct node *node)
{
    const struct routine *callee = node->callee;
    const ref label = REF_LABEL | node->return_label;
    const int32_t height = node->out.height + callee->exit_height;
    uint32_t leftovers = callee->leftovers.count;

    explorer->budget -= words_left_by(callee);
    explorer->buffer.count = 0;
    for (uint32_t depth = words_left_by(callee); depth-- > 0;) {
        const ref token = is_leftover(callee, depth, &leftovers) ? label : PLAIN;

        VEC_PUSH(explorer->arena, &explorer->buffer,
                 (struct write){height - 1 - (int32_t)depth, token});
    }
    const struct stack after = store_tokens(explorer, node->routine, node->out, height);
    const uint32_t segment = segment_of(explorer, label);
    node->resumed_inputs = callee->input_count;
    note_steering(explorer, node->routine, label);
    if (is_hypothetical(explorer, node) && suppose(explorer, node->routine, segment, after) != NULL)
        rule_out_return(explorer, node);
    else
        node->succs[0] = enter_segment(explorer, node->routine, segment, after);
}

static void confirm_call(struct explorer *explorer, struct node *node, const struct routine *callee)
{
    explorer->budget -= callee->input_count;
    if (callee->is_frame) {
        if (callee->returns)
            resume(explorer, node);
    } else if (is_ill_typed(explorer, node, callee)) {
        node->kind = NODE_INVALID;
    } else if (!call_fits(explorer, node, callee)) {
        copy_target(explorer, node);
    } else {
        if (!explorer->lore[node->target].called)
            explorer->improvable |= explorer->sightings[node->target].inlined;
        explorer->lore[node->target].called = true;
        pass_arguments(explorer, node);
        if (callee->returns)
            resume(explorer, node);
    }
}

void settle_call(struct explorer *explorer, struct node *node, enum patience patience)
{
    if (node->kind != NODE_CALL || is_abandoned(node))
        return;
    if (node->callee == NULL) {
        node->callee = explorer->sightings[node->target].routine;
        VEC_PUSH(explorer->arena, &node->callee->sites, node);
    }
    const struct routine *callee = node->callee;
    explorer->hypothesis = node->hypothesis;
    if (node->succs[0] != NULL)
        explorer->again |= node->resumed_inputs != callee->input_count;
    else if (!callee->returns && patience != AWAIT_NOTHING)
        VEC_PUSH(explorer->arena, &explorer->unreturned, node);
    else if (callee->returns && is_hypothetical(explorer, node) && patience == AWAIT_ALL)
        VEC_PUSH(explorer->arena, &explorer->deferred, node);
    else
        confirm_call(explorer, node, callee);
}

/* Every way out must leave the same number of words, with the return address in the same places.
 * Where two ways out of a frame differ, either may be the wrong one. */
static void leave(struct explorer *explorer, struct node *node)
{
    struct routine *routine = node->routine;
    const struct cell *cursor = node->out.top;
    id_vec leftovers = {0};

    node->kind = NODE_LEAVE;
    explorer->budget -= node->out.height + (int32_t)routine->input_count;
    for (int32_t position = node->out.height - 1; position >= -(int32_t)routine->input_count;
         position--) {
        const ref token = next_token(routine, &cursor, position);

        if (ref_kind(token) == REF_ENTRY)
            VEC_PUSH(explorer->arena, &leftovers, (uint32_t)(node->out.height - 1 - position));
        else
            lose_token(explorer, routine, token, LOSS_BLURRED);
    }
    if (routine->is_frame && leftovers.count > 0)
        refute(explorer);
    if (is_abandoned(node))
        return;
    if (!routine->returns) {
        routine->returns = true;
        routine->exit_is_exact = node->hypothesis == routine->root->hypothesis;
        routine->exit_height = node->out.height;
        routine->leftovers = leftovers;
        note_change(explorer, routine);
    } else if (routine->is_frame && routine->exit_height != node->out.height) {
        explorer->misfit = (struct refusal){node, "this does not show how many words it returns"};
    } else if (routine->exit_height != node->out.height ||
               !id_vec_equal(&routine->leftovers, &leftovers)) {
        demote(explorer, routine);
    }
}

/* A jump to an argument that has its own return label calls a function pointer. A function that
 * returns a pointer to the next one looks the same, but for where its caller put the return label.
 */
bool try_leave(struct explorer *explorer, struct node *node, ref token)
{
    struct routine *routine = node->routine;

    if (ref_kind(token) != REF_ENTRY)
        return false;
    if (routine->return_depth == NO_ID && routine->likely_follows &&
        routine->likely_depth != ref_index(token) && is_computed_call(explorer, node))
        return false;
    note_steering(explorer, routine, token);
    leave(explorer, node);
    return true;
}
