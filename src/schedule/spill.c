/* What to do about a word that cannot be had: drop dead words sooner, else take a value off the
 * stack. The value is the lightest from the word up to the top: the one whose loads and stores,
 * weighed by how often they run, cost least for the length of its live range. */
#include <float.h>

#include "schedule/scheduler.h"
#include "support/ranking.h"

enum {
    BULK = 64,    /* of spills, and of words in the way: past both, values go many at a time */
    MASS = 1024,  /* of spills: past it, any words beyond the reach are many */
    PATIENCE = 16 /* single spills from a very high stack, before all of it counts as in the way */
};

static const float RELOCATION_WEIGHT = 1000;

static bool is_recomputable(const struct function *fn, value_id value)
{
    const struct instr *instr = ir_instr(fn, value);

    for (uint32_t i = 0; i < instr->arg_count; i++)
        if (!ir_is_constant(instr->args[i]))
            return false;
    return instr->op == IR_COPY || op_has(instr->op, TRAIT_INVARIANT);
}

/* What spilling one end of a phi's edge adds: an access, or one fewer if the other is spilled. */
static float phi_edge_cost(const struct scheduler *s, value_id other, uint32_t edge)
{
    const float weight = s->plan->edges.at[edge].weight;
    const float access = step_cost(s, (struct step){.kind = STEP_LOAD}, weight);

    return home_of(s->plan, other) == HOME_SLOT ? -access : access;
}

static float definition_cost(const struct scheduler *s, value_id value)
{
    const struct instr *instr = ir_instr(s->fn, value);
    float cost = 0;

    if (instr->op != IR_PHI)
        return step_cost(s, (struct step){.kind = STEP_STORE}, block_weight(s->fn, instr->block));
    for (uint32_t i = 0; i < instr->arg_count; i++)
        if (instr->args[i] != value)
            cost += phi_edge_cost(s, instr->args[i], s->plan->blocks[instr->block].first_edge + i);
    return cost;
}

/* How much dearer the code gets if the value leaves the stack. */
float spill_cost(const struct scheduler *s, value_id value)
{
    const bool recomputed = is_recomputable(s->fn, value);
    const struct step fetch = {.kind = recomputed ? STEP_PUSH : STEP_LOAD, .arg = value};
    float cost = recomputed ? 0 : definition_cost(s, value);

    VEC_EACH (use, &s->uses[value]) {
        const float weight = block_weight(s->fn, use->block);

        if (use->edge == NO_ID || recomputed)
            cost +=
                step_cost(s, fetch, weight) - step_cost(s, (struct step){.kind = STEP_DUP}, weight);
        else if (use->user != value)
            cost += phi_edge_cost(s, use->user, use->edge);
    }
    return cost;
}

static float spill_weight(const struct scheduler *s, value_id value)
{
    return spill_cost(s, value) / (float)(s->lengths[value] + 1);
}

/* Recomputing needs no slot, and the first slot can cost a unit its relocation. */
static bool prefers_rematerialising(const struct scheduler *s, value_id value, const id_vec *stack)
{
    return !is_recomputable(s->fn, value) && may_rematerialise(s, value, stack) &&
           (s->plan->slots_are_dear || rematerialising_cost(s, value) <= spill_cost(s, value));
}

static float weight_of(const struct scheduler *s, value_id value, const id_vec *stack)
{
    if (is_recomputable(s->fn, value))
        return -FLT_MAX;
    if (!prefers_rematerialising(s, value, stack))
        return spill_weight(s, value);
    return rematerialising_cost(s, value) / (float)(s->lengths[value] + 1) -
           (s->plan->slots_are_dear ? RELOCATION_WEIGHT : 0);
}

static void take_off_stack(struct scheduler *s, struct spill spill)
{
    s->dirty = true;
    s->spilled_in[spill.value] = s->round;
    if (is_recomputable(s->fn, spill.value)) {
        s->plan->homes[spill.value] = HOME_RECOMPUTED;
        return;
    }
    s->plan->homes[spill.value] = HOME_SLOT;
    VEC_PUSH(s->fn->program->arena, &s->plan->code->spills, spill);
}

/* An operand would only be loaded again, so it comes last unless it is the word in question. */
static struct spill choose_victim(struct scheduler *s, const id_vec *stack, uint32_t from,
                                  struct obstacle obstacle)
{
    const struct instr *user = obstacle.user == NO_ID ? NULL : ir_instr(s->fn, obstacle.user);
    const uint32_t operand = fresh_tag(s);
    struct spill best = {.value = NO_ID};
    bool best_is_operand = false;

    for (uint32_t i = 0; user != NULL && user->op != IR_LEAVE && i < user->arg_count; i++)
        if (!ir_is_constant(user->args[i]))
            s->tags[user->args[i]] = operand;
    for (uint32_t position = from; position < stack->count; position++) {
        const value_id value = stack->at[position];

        if (!is_stack_value(s, value))
            continue;
        const bool is_operand = s->tags[value] == operand &&
                                (obstacle.kind != OBSTACLE_REACH || position != obstacle.position);
        const float weight = weight_of(s, value, stack);
        best.candidates++;
        if (best.value == NO_ID ||
            (s->weighing &&
             (is_operand != best_is_operand ? best_is_operand : weight < best.weight))) {
            best.value = value;
            best.weight = weight;
            best_is_operand = is_operand;
        }
    }
    return best;
}

bool pop_sooner(struct scheduler *s, enum pop_policy least)
{
    if (!s->pops_sooner && s->popping == POP_EAGERLY)
        return false;
    if (!s->pops_sooner)
        s->popping = MAX_OF(s->popping + 1, least);
    s->dirty = s->pops_sooner = true;
    return true;
}

/* The more a function has spilled, the less it has to lose. */
static bool are_many(const struct scheduler *s, uint32_t words)
{
    const uint32_t spills = s->plan->code->spills.count;

    return spills > BULK && words > s->reach + (spills > MASS ? 0 : BULK);
}

/* Spills the lighter half of the values from a position up, for the cause of the latest spill, if
 * they are many. One at a time would take quadratic time. */
static void spill_in_bulk(struct scheduler *s, const id_vec *stack, uint32_t from)
{
    if (from > stack->count || !are_many(s, stack->count - from))
        return;
    struct spill spill = VEC_LAST(&s->plan->code->spills);
    ranked_vec victims = {0};

    for (uint32_t position = from; position < stack->count; position++) {
        const value_id value = stack->at[position];

        if (is_stack_value(s, value))
            VEC_PUSH(s->scratch, &victims, (struct ranked){-spill_weight(s, value), value, 0});
    }
    if (s->weighing)
        sort_ranked(&victims);
    victims.count /= 2;
    VEC_EACH (each, &victims) {
        spill.value = each->id;
        spill.weight = -(float)each->score;
        if (is_stack_value(s, spill.value))
            take_off_stack(s, spill);
    }
}

void blame_high_stack(struct scheduler *s, const id_vec *stack)
{
    if (are_many(s, stack->count) && ++s->high_spills % PATIENCE == 0)
        spill_in_bulk(s, stack, 0);
}

void remove_obstacle(struct scheduler *s, const id_vec *stack, struct obstacle obstacle,
                     bool may_pop_sooner)
{
    const bool reach = obstacle.kind == OBSTACLE_REACH;
    const uint32_t from = reach ? obstacle.position : 0;
    uint32_t dead = 0;

    for (uint32_t position = from; position < stack->count; position++)
        dead += stack->at[position] == NO_ID;
    /* Where values are spilled anyway, one more costs less than dropping each dead word at once. */
    const bool worth_it =
        !reach || s->pops_sooner || s->popping == POP_LAZILY || s->plan->code->spills.count == 0;
    if (may_pop_sooner && (reach ? dead >= obstacle.excess : dead > 0) && worth_it &&
        pop_sooner(s, reach ? POP_BEFORE_DEEP : POP_EAGERLY))
        return;
    struct spill spill = choose_victim(s, stack, from, obstacle);
    if (spill.value == NO_ID)
        spill = choose_victim(s, stack, 0, obstacle);
    if (spill.value == NO_ID) {
        if (!may_pop_sooner || !pop_sooner(s, POP_EAGERLY))
            ir_fail(s->fn, "schedule", "nothing is left to spill at v%u", obstacle.user);
        return;
    }
    spill.cause = obstacle.kind == OBSTACLE_REACH ? SPILL_REACH : SPILL_HEIGHT;
    spill.blocked = reach && from < stack->count ? stack->at[from] : NO_ID;
    spill.blocked_location =
        obstacle.user == NO_ID ? NO_ID : ir_instr(s->fn, obstacle.user)->location;
    spill.depth = s->reach + obstacle.excess;
    if (prefers_rematerialising(s, spill.value, stack))
        s->relief->rematerialised[spill.value] = s->needs_relief = true;
    else if (!is_recomputable(s->fn, spill.value) && ask_for_split(s, spill.blocked, obstacle.user))
        spill.value = spill.blocked;
    take_off_stack(s, spill);
    if (obstacle.kind == OBSTACLE_RECURSION)
        return;
    /* The operands of a very wide call are in each other's way. */
    const bool wide = obstacle.user != NO_ID && ir_instr(s->fn, obstacle.user)->arg_count > BULK;
    spill_in_bulk(s, stack, wide ? 0 : from);
    blame_high_stack(s, stack);
}

bool is_forgotten(const struct scheduler *s, value_id value)
{
    return !ir_is_constant(value) && s->spilled_in[value] == s->round;
}

void forget_spilled(const struct scheduler *s, id_vec *stack)
{
    uint32_t kept = 0;

    if (!s->dirty)
        return;
    VEC_EACH (each, stack)
        if (!is_forgotten(s, *each))
            stack->at[kept++] = *each;
    stack->count = kept;
}
