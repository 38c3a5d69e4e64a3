/* The code on an edge or before a return: the stores of spilled phis, then a shuffle.
 *
 * The phis are assigned at once, so a spilled phi's old value is loaded before its slot is written,
 * and moves between slots run in an order that reads each before it is overwritten. */
#include "schedule/scheduler.h"

enum {
    MOST_RISE = 2 * EVM_REACH
};

struct store {
    value_id phi;
    value_id input;
    uint32_t readers; /* pending moves that read the phi's old value */
    uint32_t earlier; /* the store before it that takes the same word from the stack, or NO_ID */
    bool done;
};

struct crossing {
    struct scheduler *s;
    struct walk *walk;
    id_vec target;
    VEC(struct store) stores;
    struct obstacle *obstacle;
    struct table by_phi;   /* indices into `stores` */
    struct table by_input; /* the last store that takes that word from the stack */
    uint32_t in_target;    /* the tag of the target's values */
};

id_vec goal_target(struct scheduler *s, struct arena *arena, struct goal goal)
{
    const struct instr *terminator = ir_terminator(s->fn, goal.block);
    id_vec target = {0};

    if (goal.edge == NULL) {
        target = id_vec_copy(arena, &(id_vec){terminator->args, terminator->arg_count, 0});
        VEC_PUSH(arena, &target, s->plan->code->return_address);
        return target;
    }
    forget_spilled(s, &s->plan->blocks[goal.edge->to].stack);
    target = id_vec_copy(arena, &s->plan->blocks[goal.edge->to].stack);
    VEC_EACH (each, &target)
        if (is_phi_of(s->fn, *each, goal.edge->to))
            *each = edge_input(s->fn, goal.edge, *each);
    if (goal.condition != NO_ID)
        VEC_PUSH(arena, &target, goal.condition);
    return target;
}

static struct store *store_of(const struct crossing *c, value_id phi)
{
    const uint32_t index = table_get(&c->by_phi, phi);

    return index == NO_ID ? NULL : &c->stores.at[index];
}

static struct store *pending_store_from(const struct crossing *c, value_id input)
{
    uint32_t index = table_get(&c->by_input, input);

    while (index != NO_ID && c->stores.at[index].done)
        index = c->stores.at[index].earlier;
    return index == NO_ID ? NULL : &c->stores.at[index];
}

static void add_store(struct crossing *c, value_id phi, value_id input)
{
    struct arena *scratch = c->s->scratch;
    const uint32_t earlier = table_get(&c->by_input, input);

    table_add(scratch, &c->by_phi, phi, c->stores.count);
    if (is_stack_value(c->s, input))
        table_set(scratch, &c->by_input, input, c->stores.count);
    VEC_PUSH(scratch, &c->stores, (struct store){.phi = phi, .input = input, .earlier = earlier});
}

static bool is_in_target(const struct crossing *c, value_id value)
{
    return ir_is_constant(value) ? id_vec_find(&c->target, value) != NO_ID
                                 : c->s->tags[value] == c->in_target;
}

static void emit(const struct crossing *c, enum step_kind kind, uint32_t arg)
{
    walk_step(c->s->scratch, c->walk, (struct step){.kind = kind, .arg = arg});
}

/* Makes the moves that nothing waits for, starting with `store`. */
static void move_chain(const struct crossing *c, struct store *store)
{
    while (store != NULL && !store->done && store->readers == 0 &&
           home_of(c->s->plan, store->input) == HOME_SLOT) {
        walk_step(c->s->scratch, c->walk,
                  (struct step){.kind = STEP_MOVE, .arg = store->phi, .source = store->input});
        store->done = true;
        store = store_of(c, store->input);
        if (store != NULL)
            store->readers--;
    }
}

static void move_slots(const struct crossing *c)
{
    VEC_EACH (store, &c->stores)
        if (store_of(c, store->input) != NULL)
            store_of(c, store->input)->readers++;
    VEC_EACH (store, &c->stores)
        move_chain(c, store);
    VEC_EACH (store, &c->stores) {
        if (store->done || home_of(c->s->plan, store->input) != HOME_SLOT)
            continue;
        /* Only cycles are left. One word waits on the stack while the others move. */
        emit(c, STEP_LOAD, store->input);
        store->done = true;
        store_of(c, store->input)->readers--;
        move_chain(c, store_of(c, store->input));
        emit(c, STEP_STORE, store->phi);
    }
}

static bool is_wanted(const struct crossing *c, value_id value)
{
    return pending_store_from(c, value) != NULL || is_in_target(c, value);
}

/* Stores the input that lies nearest the top. Returns false at an obstacle. */
static bool store_from_stack(const struct crossing *c, struct store *store, uint32_t position)
{
    const id_vec *stack = &c->walk->stack;

    while (!is_wanted(c, VEC_LAST(stack)) && stack->count > c->target.count)
        emit(c, STEP_POP, 0);
    const uint32_t depth = stack->count - position;
    store->done = true;
    const bool consume = !is_wanted(c, store->input) && stack->count > c->target.count;
    if (depth - consume > c->s->reach) {
        store->done = false;
        *c->obstacle =
            (struct obstacle){OBSTACLE_REACH, position, depth - consume - c->s->reach, NO_ID};
        VEC_EACH (each, stack)
            if (!is_wanted(c, *each))
                *each = NO_ID;
        return false;
    }
    if (!consume || depth > 1)
        emit(c, consume ? STEP_SWAP : STEP_DUP, depth - consume);
    emit(c, STEP_STORE, store->phi);
    return true;
}

static bool store_inputs(const struct crossing *c)
{
    const id_vec *stack = &c->walk->stack;

    VEC_EACH (store, &c->stores)
        if (!store->done && !is_stack_value(c->s, store->input)) {
            emit(c, STEP_PUSH, store->input);
            emit(c, STEP_STORE, store->phi);
            store->done = true;
        }
    for (;;) {
        struct store *nearest = NULL;
        uint32_t position = stack->count;

        while (nearest == NULL && position > 0 && c->by_input.count > 0)
            nearest = pending_store_from(c, stack->at[--position]);
        if (nearest == NULL)
            return true;
        if (!store_from_stack(c, nearest, position))
            return false;
    }
}

/* A phi's old value must come from the stack once its slot is written. For the shuffle it counts as
 * a stack value, so that it is neither dropped nor loaded again. */
static id_vec preload_old_phis(const struct crossing *c)
{
    id_vec preloaded = {0};

    VEC_EACH (store, &c->stores)
        if (is_in_target(c, store->phi)) {
            VEC_EACH (each, &c->walk->stack)
                if (*each == store->phi)
                    *each = NO_ID;
            emit(c, STEP_LOAD, store->phi);
            VEC_PUSH(c->s->scratch, &preloaded, store->phi);
        }
    return preloaded;
}

/* Roughly what the target costs to build from `floor` up. It stops counting at `enough`. */
static uint32_t floor_cost(const struct crossing *c, uint32_t floor, uint32_t enough)
{
    const id_vec *stack = &c->walk->stack;
    const uint32_t end = floor + c->target.count;
    uint32_t cost = 2 * (stack->count > end ? stack->count - end : 0);

    for (uint32_t i = floor; i < end && cost < enough; i++)
        if (i >= stack->count)
            cost += 3;
        else if (c->target.at[i - floor] != NO_ID && c->target.at[i - floor] != stack->at[i])
            cost += is_in_target(c, stack->at[i]) ? 4 : 6;
    return cost;
}

/* A block that floats takes its words from any height: the one that moves the fewest. That is near
 * the floor at which the tops are level. */
static uint32_t best_floor(const struct crossing *c)
{
    const uint32_t height = c->walk->stack.count;
    const uint32_t level = height - MIN_OF(height, c->target.count);
    uint32_t best = height;
    uint32_t least = floor_cost(c, level, NO_ID) + 1;

    least = MIN_OF(least, 3 * c->target.count);
    for (uint32_t floor = MIN_OF(height, level + MOST_RISE);
         floor-- > 0 && floor + c->s->reach >= level;) {
        const uint32_t cost = floor_cost(c, floor, least);

        if (cost < least) {
            least = cost;
            best = floor;
        }
    }
    return best;
}

static void lift_target(struct crossing *c, uint32_t floor)
{
    id_vec lifted = {arena_filled(c->s->scratch, floor + c->target.count, NO_ID), floor, 0};

    VEC_EACH (each, &c->target)
        lifted.at[lifted.count++] = *each;
    c->target = lifted;
}

bool cross_edge(struct scheduler *s, struct walk *walk, struct goal goal, struct obstacle *obstacle)
{
    struct crossing c = {s, walk, goal_target(s, s->scratch, goal), .obstacle = obstacle};

    if (goal.edge == NULL)
        return shuffle(s, walk, &c.target, obstacle);
    const struct block *to = ir_block(s->fn, goal.edge->to);
    c.in_target = fresh_tag(s);
    VEC_EACH (each, &c.target)
        if (!ir_is_constant(*each))
            s->tags[*each] = c.in_target;
    VEC_EACH (phi, &to->phis) {
        const value_id input = edge_input(s->fn, goal.edge, *phi);

        if (home_of(s->plan, *phi) == HOME_SLOT && input != *phi)
            add_store(&c, *phi, input);
    }
    const id_vec preloaded = preload_old_phis(&c);
    move_slots(&c);
    const bool floats =
        may_float(s, goal.edge->to) && ir_block(s->fn, goal.edge->from)->position < to->position;
    if (!store_inputs(&c))
        return false;
    if (floats && c.target.count == 0)
        return true;
    if (floats)
        lift_target(&c, best_floor(&c));
    VEC_EACH (each, &preloaded)
        s->plan->homes[*each] = HOME_STACK;
    const bool reached = shuffle(s, walk, &c.target, obstacle);
    VEC_EACH (each, &preloaded)
        s->plan->homes[*each] = HOME_SLOT;
    return reached;
}

/* A word that is fetched for a phi can only be helped by spilling that phi. */
static void name_phis(struct scheduler *s, id_vec *stack, const struct edge_plan *edge)
{
    const id_vec *layout = &s->plan->blocks[edge->to].stack;

    VEC_EACH (each, stack)
        for (uint32_t i = 0; *each != NO_ID && !is_stack_value(s, *each) && i < layout->count; i++)
            if (is_phi_of(s->fn, layout->at[i], edge->to) &&
                edge_input(s->fn, edge, layout->at[i]) == *each)
                *each = layout->at[i];
}

static void forget_words(struct scheduler *s, struct walk *walk)
{
    for (uint32_t i = walk->stack.count; i-- > 0;)
        if (is_forgotten(s, walk->stack.at[i]))
            walk_step(s->scratch, walk,
                      (struct step){.kind = STEP_FORGET, .arg = walk->stack.count - i});
}

/* Once the round is dirty the walk may stop short of its goal, where a spill is not the remedy. */
void force_edge(struct scheduler *s, struct walk *walk, struct goal goal)
{
    for (;;) {
        forget_words(s, walk);
        struct walk attempt = {id_vec_copy(s->scratch, &walk->stack), walk->steps};
        const uint32_t spilled = s->plan->code->spills.count;
        struct obstacle obstacle;

        if (cross_edge(s, &attempt, goal, &obstacle)) {
            *walk = attempt;
            return;
        }
        if (s->trial) {
            s->trial_failed = true;
            return;
        }
        obstacle.user = ir_block(s->fn, goal.block)->terminator;
        if (goal.edge != NULL)
            name_phis(s, &attempt.stack, goal.edge);
        remove_obstacle(s, &attempt.stack, obstacle, true);
        if (s->plan->code->spills.count == spilled)
            return;
        if (goal.edge != NULL)
            blame_high_stack(s, &s->plan->blocks[goal.edge->to].stack);
    }
}

void clear_edge(struct edge_plan *edge)
{
    *edge = (struct edge_plan){edge->from, edge->to, edge->pred_index, .weight = edge->weight};
}

void plan_edge(struct scheduler *s, struct edge_plan *edge)
{
    const struct arena_mark mark = arena_mark(s->scratch);
    struct walk walk = {.stack = id_vec_copy(s->scratch, &s->plan->blocks[edge->from].stack_out)};

    if (!edge->hoisted)
        force_edge(s, &walk, (struct goal){edge, edge->from, NO_ID});
    edge->steps = keep_steps(s, &walk.steps);
    edge->cost = walk.steps.count == 0 ? 0 : edge_cost(s, edge, &walk.steps);
    arena_release(s->scratch, mark);
}

/* The code of a loop's only way back can stand before the header, and then the way in jumps. */
float detour_cost(const struct scheduler *s, const struct edge_plan *edge)
{
    if (loop_of(s->fn, edge->from) == edge->to && ir_block(s->fn, edge->to)->preds.count == 2)
        return edge->weight + JUMP_GAS * edge_in(s->plan, edge->to, 1 - edge->pred_index)->weight +
               JUMP_BYTES;
    return JUMP_GAS * edge->weight + JUMP_BYTES;
}

float edge_cost(const struct scheduler *s, const struct edge_plan *edge, const step_vec *steps)
{
    const float cost = steps_cost(s, steps->at, steps->count, edge->weight);
    const bool needs_detour = cost > 0 && ir_block(s->fn, edge->from)->succs.count > 1;

    return cost + (needs_detour ? detour_cost(s, edge) : 0);
}
