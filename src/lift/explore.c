/* Finds the control flow by running segments on stacks of tokens, depth first. A jump that is not
 * a call or a return leads to a node that fits its stack, or to a new copy of the segment. A budget
 * in proportion to the input bounds the copies. */
#include "lift/explorer.h"

enum {
    NODE_COST = 4,
    MAX_HEIGHT = 1 << 28,
};

struct node *new_node(struct explorer *explorer, struct routine *routine, uint32_t segment,
                      struct stack stack)
{
    struct node *node = arena_reserve(explorer->arena, 1, sizeof *node);
    const struct segment *items = segment_at(explorer, segment);

    *node = (struct node){
        .segment = segment,
        .routine = routine,
        .in = stack,
        .out = stack,
        .kind = NODE_GOTO,
        .hypothesis = explorer->hypothesis,
        .block = NO_ID,
    };
    explorer->budget -= NODE_COST + (int64_t)(items->end - items->first);
    if (stack.height > MAX_HEIGHT || stack.height < -MAX_HEIGHT)
        explorer->budget = -1;
    return node;
}

/* One node of a sealed segment serves a whole routine. */
static struct stack relevant_stack(const struct explorer *explorer, uint32_t segment,
                                   struct stack stack)
{
    return segment_at(explorer, segment)->sealed ? (struct stack){0, NULL} : stack;
}

static uint64_t node_key(const struct routine *routine, uint32_t segment, struct stack stack)
{
    return hash_mix(hash_mix(0, (uint64_t)routine->id << 32 | segment), (uint32_t)stack.height);
}

static struct node *find_node(struct explorer *explorer, struct routine *routine, uint32_t segment,
                              struct stack stack)
{
    uint32_t cursor = 0;

    if (explorer->sightings[segment].host == NULL)
        return NULL;
    stack = relevant_stack(explorer, segment, stack);
    const uint64_t key = node_key(routine, segment, stack);
    for (uint32_t id; (id = table_probe(&explorer->node_index, key, &cursor)) != NO_ID;) {
        struct node *node = explorer->nodes.at[id];

        if (node->routine == routine && node->segment == segment &&
            node->in.height == stack.height && join_stacks(explorer, routine, node->in, stack))
            return node;
        explorer->budget--;
    }
    return NULL;
}

bool has_node_at_height(const struct explorer *explorer, const struct routine *routine,
                        uint32_t segment, int32_t height)
{
    const uint64_t key = node_key(routine, segment, (struct stack){height, NULL});

    return table_get(&explorer->node_index, key) != NO_ID;
}

static struct node *add_node(struct explorer *explorer, struct routine *routine, uint32_t segment,
                             struct stack stack)
{
    struct node *node =
        new_node(explorer, routine, segment, relevant_stack(explorer, segment, stack));

    if (explorer->sightings[segment].host == routine)
        VEC_PUSH(explorer->arena, &explorer->copied, node);
    explorer->sightings[segment].host = routine;
    table_add(explorer->arena, &explorer->node_index, node_key(routine, segment, node->in),
              explorer->nodes.count);
    VEC_PUSH(explorer->arena, &explorer->nodes, node);
    VEC_PUSH(explorer->arena, &explorer->work, node);
    return node;
}

struct node *enter_segment(struct explorer *explorer, struct routine *routine, uint32_t segment,
                           struct stack stack)
{
    struct node *node = find_node(explorer, routine, segment, stack);

    return node != NULL ? node : add_node(explorer, routine, segment, stack);
}

static void jump_to(struct explorer *explorer, struct node *node, uint32_t target)
{
    node->target = target;
    if (explorer->strategy == STRATEGY_TYPED && jump_typed(explorer, node))
        return;
    node->succs[0] = find_node(explorer, node->routine, target, node->out);
    if (node->succs[0] != NULL)
        return;
    if (may_be_call(explorer, node, target)) {
        start_call(explorer, node);
        return;
    }
    explorer->sightings[target].inlined |= holds_label(node->out);
    node->succs[0] = add_node(explorer, node->routine, target, node->out);
}

static struct node *add_edge_node(struct explorer *explorer, struct node *source, uint32_t target)
{
    struct node *node = new_node(explorer, source->routine, SEGMENT_EMPTY, source->out);

    node->source = source;
    jump_to(explorer, node, target);
    return node;
}

/* A JUMPI is a call only where its target is a routine already, or is part of a recursion. */
static void branch(struct explorer *explorer, struct node *node, const struct segment *segment)
{
    struct routine *routine = node->routine;
    const uint32_t taken = segment->taken;

    node->kind = NODE_BRANCH;
    node->succs[0] = find_node(explorer, routine, taken, node->out);
    if (node->succs[0] == NULL &&
        (may_be_call(explorer, node, taken) || closes_loop(explorer, node, taken)))
        node->succs[0] = add_edge_node(explorer, node, taken);
    if (node->succs[0] == NULL) {
        explorer->sightings[taken].inlined |= holds_label(node->out) && taken <= node->segment;
        node->succs[0] = add_node(explorer, routine, taken, node->out);
    }
    node->succs[1] = enter_segment(explorer, routine, segment->next, node->out);
}

/* A pointer call without a return label is in a routine that was only the end of a call sequence,
 * which solc's optimiser has shared. */
static void dispatch(struct explorer *explorer, struct node *node, ref token)
{
    const bool is_stray = !is_computed_call(explorer, node);

    if (is_stray && segment_at(explorer, node->segment)->jumps_to_pointer &&
        node->routine != explorer->start && explorer->strategy == STRATEGY_REGULAR) {
        node->kind = NODE_INVALID;
        demote(explorer, node->routine);
        return;
    }
    lose_token(explorer, node->routine, token, LOSS_CONSUMED);
    node->kind = NODE_DISPATCH;
    VEC_PUSH(explorer->arena, &explorer->dispatches, node);
    explorer->dispatches_behind = true;
    if (is_stray)
        explorer->stray = node;
}

/* The fork's only computed jump is the return from a call, to a word of the stack. */
static void reject_jump(struct explorer *explorer, struct node *node, ref target)
{
    node->kind = NODE_INVALID;
    if (ref_kind(target) != REF_ENTRY)
        explorer->misfit = (struct refusal){node, "this jump is neither a call nor a return"};
    else if (node->routine == explorer->start)
        refute(explorer);
    else
        demote(explorer, node->routine);
}

/* The fork never uses a return label as data. */
static bool is_pointer(const struct explorer *explorer, ref token)
{
    return ref_kind(token) == REF_LABEL &&
           segment_at(explorer, segment_of(explorer, token))->pointed;
}

static void jump(struct explorer *explorer, struct node *node, ref token)
{
    const struct segment *segment = segment_at(explorer, node->segment);
    const ref target = segment->exit.args[0];
    const bool typed = explorer->strategy == STRATEGY_TYPED;

    if (segment->is_dispatcher) {
        dispatch(explorer, node, token);
    } else if (target == token && ref_kind(token) == REF_LABEL) {
        jump_to(explorer, node, segment_of(explorer, token));
    } else if (typed && is_pointer(explorer, token)) {
        reject_jump(explorer, node, target);
    } else if (ref_kind(token) == REF_LABEL) {
        note_steering(explorer, node->routine, token);
        if (is_computed_call(explorer, node))
            jump_to(explorer, node, segment_of(explorer, token));
        else
            node->succs[0] =
                enter_segment(explorer, node->routine, segment_of(explorer, token), node->out);
    } else if (!try_leave(explorer, node, token)) {
        if (typed)
            reject_jump(explorer, node, target);
        else
            dispatch(explorer, node, token);
    }
}

static void visit(struct explorer *explorer, struct node *node)
{
    const struct program *program = explorer->segments->program;
    const struct segment *segment = segment_at(explorer, node->segment);
    const int32_t lowest = node->in.height - (int32_t)segment->input_count;

    explorer->hypothesis = node->hypothesis;
    if (lowest < 0 && node->routine == explorer->start) {
        node->kind = NODE_INVALID;
        note_touch(explorer, lowest);
        if (node->hypothesis != NULL)
            refute(explorer);
        else
            VEC_PUSH(explorer->arena, &explorer->underflows, node);
        return;
    }
    deepen(explorer, node->routine, lowest);
    if (is_abandoned(node))
        return;
    explorer->sightings[node->segment].runs |= node->routine == explorer->start;

    const ref token = run_segment(explorer, node);
    switch (segment->ending) {
    case END_FALL:
        jump_to(explorer, node, segment->next);
        break;
    case END_JUMP:
        jump(explorer, node, token);
        break;
    case END_BRANCH:
        branch(explorer, node, segment);
        break;
    case END_HALT:
        node->kind = NODE_HALT;
        break;
    case END_FAULT:
        assembly_fail(program->unit->assembly, segment->exit.item, program->arena->trap,
                      segment->fault, "%s", segment->reason);
    }
}

static void add_arms(struct explorer *explorer)
{
    explorer->dispatches_behind = false;
    explorer->budget -= explorer->dispatches.count;
    VEC_EACH (each, &explorer->dispatches) {
        struct node *node = *each;

        explorer->hypothesis = node->hypothesis;
        while (node->arms.count < explorer->escaped.count && explorer->budget >= 0 &&
               !is_abandoned(node))
            VEC_PUSH(explorer->arena, &node->arms,
                     add_edge_node(explorer, node, explorer->escaped.at[node->arms.count]));
    }
}

/* Does the most urgent piece of work; false if there is none. A call is taken never to return only
 * when nothing else is left to do. */
static bool advance(struct explorer *explorer)
{
    if (explorer->work.count > 0) {
        struct node *node = VEC_POP(&explorer->work);

        if (node->kind == NODE_CALL)
            settle_call(explorer, node, AWAIT_ALL);
        else if (node->kind != NODE_INVALID)
            visit(explorer, node);
    } else if (explorer->probes.count > 0) {
        advance_probe(explorer, VEC_POP(&explorer->probes));
    } else if (explorer->changed.count > 0) {
        struct routine *routine = VEC_POP(&explorer->changed);

        routine->changed = false;
        explorer->budget -= routine->sites.count;
        VEC_EACH (site, &routine->sites)
            settle_call(explorer, *site, AWAIT_ALL);
    } else if (explorer->dispatches_behind) {
        add_arms(explorer);
    } else if (explorer->deferred.count > 0) {
        settle_call(explorer, VEC_POP(&explorer->deferred), AWAIT_RETURN);
    } else if (explorer->unreturned.count > 0) {
        settle_call(explorer, VEC_POP(&explorer->unreturned), AWAIT_NOTHING);
    } else {
        return close_loops(explorer);
    }
    return true;
}

void explore_once(struct explorer *explorer)
{
    explorer->start = new_routine(explorer, SEGMENT_START, NO_ID);
    VEC_EACH (label, &explorer->segments->program->unit->assembly->exported)
        lose_token(explorer, explorer->start, REF_LABEL | *label, LOSS_CONSUMED);
    while (explorer->budget >= 0 && advance(explorer))
        continue;
}
