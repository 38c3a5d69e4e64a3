/* The code on an edge or before a return: the stores of spilled phis, then a shuffle.
 *
 * The phis are assigned at once, so a spilled phi's old value is loaded before its slot is written,
 * and moves between slots run in an order that reads each before it is overwritten. */
#include "schedule/scheduler.h"

enum {
    JUMP_GAS = 12,
    JUMP_BYTES = 5
};

struct store {
    value_id phi;
    value_id input;
    uint32_t readers; /* pending moves that read the phi's old value */
    bool done;
};

struct crossing {
    struct scheduler *s;
    struct walk *walk;
    id_vec target;
    VEC(struct store) stores;
    struct obstacle *obstacle;
};

static bool is_phi_of(const struct function *fn, value_id value, block_id block)
{
    return ir_op(fn, value) == IR_PHI && ir_instr(fn, value)->block == block;
}

id_vec goal_target(struct scheduler *s, struct arena *arena, struct goal goal)
{
    const struct instr *exit = ir_exit(s->fn, goal.block);
    id_vec target = {0};

    if (goal.edge == NULL) {
        target = id_vec_copy(arena, &(id_vec){exit->args, exit->arg_count, 0});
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
    if (ir_op(c->s->fn, phi) != IR_PHI)
        return NULL;
    VEC_EACH (store, &c->stores)
        if (store->phi == phi)
            return store;
    return NULL;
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
    VEC_EACH (store, &c->stores)
        if (!store->done && store->input == value)
            return true;
    return id_vec_find(&c->target, value) != NO_ID;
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
        uint32_t position = 0;

        VEC_EACH (store, &c->stores)
            for (uint32_t i = stack->count; !store->done && i-- > position;)
                if (stack->at[i] == store->input) {
                    nearest = store;
                    position = i;
                }
        if (nearest == NULL)
            return true;
        if (!store_from_stack(c, nearest, position))
            return false;
    }
}

/* A phi's old value must come from the stack once its slot is written. For the shuffle it counts as
 * a stack value, so that it is neither dropped nor loaded again. */
static id_vec hold_old_phis(const struct crossing *c)
{
    id_vec held = {0};

    VEC_EACH (store, &c->stores)
        if (id_vec_find(&c->target, store->phi) != NO_ID) {
            VEC_EACH (each, &c->walk->stack)
                if (*each == store->phi)
                    *each = NO_ID;
            emit(c, STEP_LOAD, store->phi);
            VEC_PUSH(c->s->scratch, &held, store->phi);
        }
    return held;
}

/* A block that floats takes its words from any height: the one that moves the fewest. */
static uint32_t best_floor(const struct crossing *c)
{
    const id_vec *stack = &c->walk->stack;
    const uint32_t near = c->target.count + c->s->reach;
    uint32_t best = stack->count;
    int least = 3 * (int)c->target.count;

    for (uint32_t floor = stack->count; floor-- > 0 && stack->count - floor <= near;) {
        const uint32_t end = floor + c->target.count;
        int cost = 2 * (int)(stack->count > end ? stack->count - end : 0);

        for (uint32_t i = floor; i < end; i++)
            if (i >= stack->count)
                cost += 3;
            else if (c->target.at[i - floor] != NO_ID && c->target.at[i - floor] != stack->at[i])
                cost += id_vec_find(&c->target, stack->at[i]) != NO_ID ? 4 : 6;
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
    struct crossing c = {s, walk, goal_target(s, s->scratch, goal), {0}, obstacle};

    if (goal.edge == NULL)
        return shuffle(s, walk, &c.target, obstacle);
    const struct block *to = ir_block(s->fn, goal.edge->to);
    VEC_EACH (phi, &to->phis) {
        const value_id input = edge_input(s->fn, goal.edge, *phi);

        if (home_of(s->plan, *phi) == HOME_SLOT && input != *phi)
            VEC_PUSH(s->scratch, &c.stores, (struct store){.phi = *phi, .input = input});
    }
    const id_vec held = hold_old_phis(&c);
    move_slots(&c);
    const bool floats =
        may_float(s, goal.edge->to) && ir_block(s->fn, goal.edge->from)->position < to->position;
    if (!store_inputs(&c))
        return false;
    if (floats && c.target.count == 0)
        return true;
    if (floats)
        lift_target(&c, best_floor(&c));
    VEC_EACH (each, &held)
        s->plan->homes[*each] = HOME_STACK;
    const bool reached = shuffle(s, walk, &c.target, obstacle);
    VEC_EACH (each, &held)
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
    for (uint32_t i = walk->stack.count; i-- > 0;) {
        if (is_forgotten(s, walk->stack.at[i]))
            walk_step(s->scratch, walk,
                      (struct step){.kind = STEP_FORGET, .arg = walk->stack.count - i});
    }
}

/* Once the pass is dirty the walk may stop short of its goal, where a spill is not the remedy. */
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
        obstacle.user = ir_block(s->fn, goal.block)->exit;
        if (goal.edge != NULL)
            name_phis(s, &attempt.stack, goal.edge);
        remove_obstacle(s, &attempt.stack, obstacle, true);
        if (s->plan->code->spills.count == spilled)
            return;
    }
}

void clear_edge(struct edge_plan *edge)
{
    *edge = (struct edge_plan){.from = edge->from, .to = edge->to, .pred_index = edge->pred_index};
}

void plan_edge(struct scheduler *s, struct edge_plan *edge)
{
    const struct arena_mark mark = arena_mark(s->scratch);
    struct walk walk = {.stack = id_vec_copy(s->scratch, &s->plan->blocks[edge->from].exit_stack)};

    if (!edge->hoisted)
        force_edge(s, &walk, (struct goal){edge, edge->from, NO_ID});
    edge->steps = keep_steps(s, &walk.steps);
    edge->cost = walk.steps.count == 0 ? 0 : edge_cost(s, edge, &walk.steps);
    arena_release(s->scratch, mark);
}

float edge_cost(const struct scheduler *s, const struct edge_plan *edge, const step_vec *steps)
{
    const float weight = edge_weight(s->fn, edge);
    const float cost = steps_cost(s, steps->at, steps->count, weight);
    const bool needs_detour = cost > 0 && ir_block(s->fn, edge->from)->succs.count > 1;

    return cost + (needs_detour ? JUMP_GAS * weight + JUMP_BYTES : 0);
}
