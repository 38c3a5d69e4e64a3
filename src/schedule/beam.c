/* A beam search over the tasks of a trace. Each level does one more task in each state, in every
 * useful way: which task, its operands commuted or not, and which dying words it consumes. The
 * states with the least waste, counting what their stacks promise, go on. A width of 1 is greedy.
 */
#include <float.h>
#include <string.h>

#include "schedule/search.h"

enum {
    MOST_TASKS_TRIED = 4,
    WIDEST_CAUTIOUS = 8, /* up to here, tasks run early on a guess crowd out better states */
    MANY_OPERANDS = 64,  /* each try at such a call takes time in the square of its operands */
    FEW_OPERANDS = 3,    /* for this many words to take, every subset is tried */
};

static const uint64_t HASH_FACTOR = 0x9e3779b97f4a7c15U;
static const float HOPELESS_SWAPS = 2.2F; /* a state this far behind the best is dropped */
static const float LIKELY_RELIEF = 0.75F; /* the promised swaps that one task may take away */

struct beam {
    struct search search;
    uint32_t width;
    struct search_state **current;
    struct search_state **next; /* cheapest first; the entry after the last is spare */
    uint32_t current_count;
    uint32_t next_count;
    struct search_state trimmed;
    uint32_t *found; /* by operand: where its word is, if it may be taken */
    uint32_t *takes;
    float weight;
    float last_cost; /* of the state that was made last */
    float cutoff;    /* a state with a higher estimate would not go on */
};

/* A word that dies under one that outlives it needs a swap, and so does one out of its final place.
 */
static void estimate(const struct beam *beam, struct search_state *state)
{
    const struct scheduler *s = beam->search.s;
    const struct trace *trace = beam->search.trace;
    const uint32_t height = state->cells.count;
    const uint32_t floor = height > s->reach + 4 ? height - s->reach - 4 : 0;
    uint64_t hash = hash_mix((uint64_t)state->first << 32 | state->done, height);
    uint32_t latest = 0;
    uint32_t dead = 0;
    uint32_t dead_above = 0;
    float swaps = 0;

    for (uint32_t position = height; position-- > floor;) {
        const value_id value = state->cells.at[position].value;
        const bool needed = is_needed(s, value, state->first, state->done);

        hash = (hash + (needed ? value : NO_ID)) * HASH_FACTOR;
        if (!needed || !is_stack_value(s, value)) {
            dead++;
            dead_above++;
            continue;
        }
        const uint32_t rank = s->values[value].rank;
        if (rank != LIVES_ON)
            swaps += latest > rank ? 0.8F : dead_above > 0 && !trace->must_pop ? 0.6F : 0;
        else if (trace->has_goal)
            swaps +=
                position < trace->target.count && trace->target.at[position] == value ? 0 : 0.9F;
        latest = MAX_OF(latest, rank);
        dead_above = rank == LIVES_ON ? 0 : dead_above;
    }
    state->hash = hash;
    state->estimate = state->cost + swaps * shuffle_cost(beam->weight) +
                      (float)dead * pop_cost(beam->weight) * (trace->must_pop ? 1.5F : 0.25F);
}

static void admit(struct beam *beam)
{
    struct search_state *state = beam->next[beam->next_count];
    uint32_t hole = beam->next_count;

    if (state->cost > beam->cutoff)
        return;
    estimate(beam, state);
    if (state->estimate > beam->cutoff)
        return;
    for (uint32_t i = 0; i < beam->next_count; i++)
        if (beam->next[i]->hash == state->hash) {
            if (beam->next[i]->estimate <= state->estimate)
                return;
            hole = i;
            break;
        }
    beam->next[beam->next_count] = beam->next[hole];
    beam->next_count += hole == beam->next_count;
    for (; hole > 0 && beam->next[hole - 1]->estimate > state->estimate; hole--)
        beam->next[hole] = beam->next[hole - 1];
    beam->next[hole] = state;
    beam->next_count = MIN_OF(beam->next_count, beam->width);
    beam->cutoff = beam->next[0]->estimate + HOPELESS_SWAPS * shuffle_cost(beam->weight);
    if (beam->next_count == beam->width)
        beam->cutoff = MIN_OF(beam->cutoff, beam->next[beam->width - 1]->estimate);
}

/* Whether the swaps that `takes` needs, and the dying words that it copies, rule the result out. */
static bool is_futile(const struct beam *beam, const struct search_state *from, uint32_t index)
{
    const uint32_t count = beam->search.trace->tasks.at[index].operands.count;
    uint32_t taken = 0;
    uint32_t waste = 0;
    uint32_t previous = 0;
    uint32_t disorder = 0;

    for (uint32_t i = 0; i < count; i++)
        taken += beam->takes[i] != NO_ID;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t position = beam->found[i];

        if (position == NO_ID)
            continue;
        if (!is_stack_value(beam->search.s, from->cells.at[position].value))
            return false; /* a cached word may save more than it wastes */
        waste += beam->takes[i] == NO_ID || position + taken < from->cells.count;
        if (beam->takes[i] != NO_ID) {
            disorder |= position < previous;
            previous = position;
        }
    }
    const float swaps = (float)MAX_OF(waste, disorder) - LIKELY_RELIEF;
    return from->estimate + swaps * shuffle_cost(beam->weight) > beam->cutoff;
}

static bool try_takes(struct beam *beam, const struct search_state *from, uint32_t index,
                      bool commuted)
{
    struct search_state *state = beam->next[beam->next_count];

    beam->last_cost = FLT_MAX;
    if (beam->next_count > 0 && is_futile(beam, from, index))
        return true;
    copy_state(beam->search.s->scratch, state, from);
    if (!run_task(&beam->search, state, index, commuted, beam->takes))
        return false;
    beam->last_cost = state->cost;
    admit(beam);
    return true;
}

/* Finds the words that the task may consume: dying values, and caches. Returns how many. */
static uint32_t find_takeable(const struct beam *beam, const struct search_state *state,
                              uint32_t index, bool commuted)
{
    const struct scheduler *s = beam->search.s;
    const struct task *task = &beam->search.trace->tasks.at[index];
    const id_vec *operands = &task->operands;
    const uint32_t done = state->done | 1U << (index - state->first);
    const uint32_t height = state->cells.count;
    const uint32_t span = MIN_OF(height, s->reach + operands->count);
    uint32_t count = 0;

    for (uint32_t i = 0; i < operands->count; i++) {
        const value_id value = operands->at[i];

        beam->found[i] = NO_ID;
        if (ir_is_constant(value) || task->keeps ||
            (is_stack_value(s, value) && is_needed(s, value, state->first, done)))
            continue;
        for (uint32_t position = height; position-- > height - span && beam->found[i] == NO_ID;)
            if (state->cells.at[position].value == value)
                beam->found[i] = position;
        if (beam->found[i] != NO_ID && id_vec_find(operands, value) != i)
            beam->found[i] = NO_ID;
        count += beam->found[i] != NO_ID;
    }
    if (commuted) {
        const uint32_t top = beam->found[operands->count - 1];

        beam->found[operands->count - 1] = beam->found[operands->count - 2];
        beam->found[operands->count - 2] = top;
    }
    return count;
}

/* Takes the words that already lie on top in the right order, and with `loosely` those near them.
 */
static void take_from_top(const struct beam *beam, uint32_t count, uint32_t height, bool loosely)
{
    uint32_t top = height;

    for (uint32_t i = count; i-- > 0;) {
        const bool near = beam->found[i] != NO_ID &&
                          (loosely ? beam->found[i] + count >= height : beam->found[i] + 1 == top);

        beam->takes[i] = near ? beam->found[i] : NO_ID;
        top -= near;
    }
}

/* If taking all the words wastes nothing, no other choice is tried. Once the task is known to be
 * `possible`, commuting two operands that are both fetched would only repeat a state. */
static bool try_task(struct beam *beam, const struct search_state *from, uint32_t index,
                     bool commuted, bool possible)
{
    const uint32_t count = beam->search.trace->tasks.at[index].operands.count;
    const uint32_t takeable = find_takeable(beam, from, index, commuted);
    bool any = false;

    if (takeable > FEW_OPERANDS) {
        for (int loosely = 0; loosely < 2; loosely++) {
            take_from_top(beam, count, from->cells.count, loosely);
            any |= try_takes(beam, from, index, commuted);
        }
    }
    const uint32_t subsets = takeable > FEW_OPERANDS ? 2 : 1U << takeable;
    for (uint32_t subset = 0; subset < subsets; subset++) {
        uint32_t bit = 0;

        for (uint32_t i = 0; i < count; i++) {
            beam->takes[i] = (subset >> bit & 1) == 0 ? beam->found[i] : NO_ID;
            bit += beam->found[i] != NO_ID && takeable <= FEW_OPERANDS;
        }
        if (possible && beam->takes[count - 1] == NO_ID && beam->takes[count - 2] == NO_ID)
            continue;
        any |= try_takes(beam, from, index, commuted);
        if (any && subset == 0 && beam->last_cost <= from->cost)
            break;
    }
    return any;
}

static bool try_both_ways(struct beam *beam, const struct search_state *from, uint32_t index)
{
    const struct task *task = &beam->search.trace->tasks.at[index];
    const bool plain = try_task(beam, from, index, false, false);

    return (task->commutes && try_task(beam, from, index, true, plain)) || plain;
}

/* A task is worth running early if it consumes one of the two words on top. */
static bool consumes_top(const struct beam *beam, const struct search_state *state, uint32_t index)
{
    const id_vec *operands = &beam->search.trace->tasks.at[index].operands;
    const uint32_t done = state->done | 1U << (index - state->first);

    for (uint32_t depth = 1; depth <= MIN_OF(state->cells.count, 2U); depth++) {
        const value_id value = state->cells.at[state->cells.count - depth].value;

        if (!ir_is_constant(value) && id_vec_find(operands, value) != NO_ID &&
            (depth == 1 || !is_needed(beam->search.s, value, state->first, done)))
            return true;
    }
    return false;
}

static bool try_tasks(struct beam *beam, const struct search_state *state)
{
    const struct trace *trace = beam->search.trace;
    const uint32_t window = MIN_OF(trace->tasks.count - state->first, (uint32_t)WINDOW);
    const bool any = try_both_ways(beam, state, state->first);
    uint32_t tried = 1;

    for (uint32_t ahead = 1;
         beam->search.s->searching && ahead < window && tried < MOST_TASKS_TRIED; ahead++) {
        const uint32_t after = trace->tasks.at[state->first + ahead].after;

        if (after == ~(1U << 31))
            break;
        if ((state->done >> ahead & 1) != 0 || (after >> (31 - ahead) & ~state->done) != 0 ||
            !((tried == 1 && beam->width > WIDEST_CAUTIOUS) ||
              consumes_top(beam, state, state->first + ahead)))
            continue;
        try_both_ways(beam, state, state->first + ahead);
        tried++;
    }
    return any;
}

static void pop_dead_words(struct beam *beam, struct search_state *state)
{
    while (state->cells.count > 0 &&
           is_dead_word(beam->search.s, state, VEC_LAST(&state->cells).value))
        apply_step(&beam->search, state, (struct step){.kind = STEP_POP}, beam->weight);
}

/* A word on top may go to its final place now, before others cover it. */
static void try_placing_top(struct beam *beam, const struct search_state *state)
{
    const uint32_t height = state->cells.count;

    if (height == 0 || !is_stack_value(beam->search.s, VEC_LAST(&state->cells).value))
        return;
    const uint32_t place = id_vec_find(&beam->search.trace->target, VEC_LAST(&state->cells).value);
    if (place >= height - 1 || height - 1 - place > beam->search.s->reach)
        return;
    copy_state(beam->search.s->scratch, &beam->trimmed, state);
    apply_step(&beam->search, &beam->trimmed,
               (struct step){.kind = STEP_SWAP, .arg = height - 1 - place}, beam->weight);
    pop_dead_words(beam, &beam->trimmed);
    try_tasks(beam, &beam->trimmed);
}

static void expand(struct beam *beam, const struct search_state *state)
{
    struct search *search = &beam->search;
    struct search_state *trimmed = &beam->trimmed;
    bool any = try_tasks(beam, state);
    const bool dead_on_top =
        state->cells.count > 0 && is_dead_word(search->s, state, VEC_LAST(&state->cells).value);

    if (search->trace->has_goal && search->s->searching)
        try_placing_top(beam, state);
    if (any && !dead_on_top)
        return;
    copy_state(search->s->scratch, trimmed, state);
    pop_dead_words(beam, trimmed);
    if (dead_on_top)
        any |= try_tasks(beam, trimmed);
    while (!any && drop_dead_word(search, trimmed, 0, beam->weight))
        any = try_both_ways(beam, trimmed, trimmed->first);
}

static void forget_dead_words(struct beam *beam, struct search_state *state)
{
    for (uint32_t i = state->cells.count; i-- > 0;)
        if (is_dead_word(beam->search.s, state, state->cells.at[i].value))
            apply_step(&beam->search, state,
                       (struct step){.kind = STEP_FORGET, .arg = state->cells.count - i}, 0);
}

/* No state can do its next task. The best one tries once more, to see what is in its way. */
static void clear_the_way(struct beam *beam)
{
    struct search *search = &beam->search;
    struct scheduler *s = search->s;
    struct search_state *state = beam->current[0];
    struct search_state *failed = beam->next[0];
    struct task *task = &search->trace->tasks.at[state->first];
    id_vec stack = {0};
    bool any_dead = false;

    copy_state(s->scratch, &beam->trimmed, state);
    while (drop_dead_word(search, &beam->trimmed, 0, 0))
        continue;
    find_takeable(beam, &beam->trimmed, state->first, false);
    memcpy(beam->takes, beam->found, task->operands.count * sizeof *beam->takes);
    try_takes(beam, &beam->trimmed, state->first, false);
    VEC_EACH (cell, &failed->cells) {
        const bool dead = cell->value == NO_ID ||
                          (is_stack_value(s, cell->value) && is_dead_word(s, failed, cell->value));

        VEC_PUSH(s->scratch, &stack, dead ? NO_ID : cell->value);
    }
    VEC_EACH (cell, &beam->trimmed.cells)
        any_dead |= is_dead_word(s, state, cell->value);
    search->obstacle.user = task->instr;
    if (search->obstacle.kind == OBSTACLE_RECURSION && !any_dead && search->trace->below == 0) {
        task->most_under += search->obstacle.excess; /* the call's site will show the excess */
    } else if (search->obstacle.kind != OBSTACLE_REACH && search->trace->below > 0) {
        pop_sooner(s, POP_EAGERLY);
        search->trace->below = 0;
    } else {
        remove_obstacle(s, &stack, search->obstacle, any_dead);
        forget_dead_words(beam, state);
        forget_spilled(s, &search->trace->target);
    }
    beam->current_count = 1;
}

static void commit(struct arena *arena, struct search_state *state)
{
    const size_t size = state->moves.count * sizeof(struct move);
    struct history *history = arena_reserve(arena, 1, sizeof *history + size);

    history->previous = state->history;
    history->count = state->moves.count;
    memcpy(history->moves, state->moves.at, size);
    state->history = history;
    state->moves.count = 0;
}

static bool do_level(struct beam *beam)
{
    beam->weight = beam->search.trace->tasks.at[beam->current[0]->first].weight;
    for (beam->next_count = 0;; clear_the_way(beam)) {
        beam->cutoff = FLT_MAX;
        for (uint32_t i = 0; i < beam->current_count; i++)
            expand(beam, beam->current[i]);
        if (beam->next_count > 0)
            break;
        if (beam->search.trace->optional)
            return false;
    }
    struct search_state **spent = beam->current;
    beam->current = beam->next;
    beam->next = spent;
    beam->current_count = 0;
    while (beam->current_count < beam->next_count &&
           beam->current[beam->current_count]->estimate <= beam->cutoff)
        commit(beam->search.s->scratch, beam->current[beam->current_count++]);
    return true;
}

/* A fetch goes in where the stack was last that low; what reaches under it then reaches further. */
static void slip_in(struct arena *arena, step_vec *steps, id_vec *heights, struct move move)
{
    VEC_PUSH(arena, steps, move.step);
    VEC_PUSH(arena, heights, 0);
    uint32_t at = steps->count - 1;
    do {
        struct step step = steps->at[at - 1];
        const uint32_t height = heights->at[at - 1];

        if (step.kind == STEP_DUP || step.kind == STEP_SWAP)
            step.arg += height - step.arg - (step.kind == STEP_SWAP) < move.position;
        steps->at[at] = step;
        heights->at[at] = height + 1;
    } while (heights->at[--at] > move.position);
    steps->at[at] = move.step;
}

static step_vec unwind(const struct search *search, const struct search_state *state)
{
    const struct scheduler *s = search->s;
    VEC(const struct history *) chain = {0};
    step_vec steps = {0};
    id_vec heights = {0}; /* before each step */
    uint32_t height = search->trace->stack.count;

    VEC_RESERVE(s->scratch, &steps, (size_t)state->time + 1);
    VEC_RESERVE(s->scratch, &heights, (size_t)state->time + 1);

    for (const struct history *each = state->history; each != NULL; each = each->previous)
        VEC_PUSH(s->scratch, &chain, each);
    while (chain.count > 0) {
        const struct history *history = VEC_POP(&chain);

        for (const struct move *move = history->moves; move < history->moves + history->count;
             move++) {
            if (move->position != NO_ID) {
                slip_in(s->scratch, &steps, &heights, *move);
                height++;
                continue;
            }
            VEC_PUSH(s->scratch, &steps, move->step);
            VEC_PUSH(s->scratch, &heights, height);
            if (move->step.kind == STEP_RUN && move->step.arg == NO_ID)
                height += search->trace->tasks.at[move->step.source].results.count;
            else
                height += (uint32_t)step_effect(s->plans, s->fn, move->step);
        }
    }
    return steps;
}

static struct walk walk_from(const struct scheduler *s, const struct search_state *state)
{
    const uint32_t room = state->cells.count + EVM_REACH;
    struct walk walk = {.stack = {arena_reserve(s->scratch, room, sizeof(value_id)), 0, room}};
    VEC_EACH (cell, &state->cells)
        walk.stack.at[walk.stack.count++] = cell->value;
    return walk;
}

static float finish(struct beam *beam, step_vec *steps)
{
    struct scheduler *s = beam->search.s;
    const struct trace *trace = beam->search.trace;
    const struct search_state *best = beam->current[0];
    struct walk ending = {0};
    float least = trace->has_goal ? FLT_MAX : best->estimate;

    for (uint32_t i = 0; trace->has_goal && i < beam->current_count; i++) {
        struct walk walk = walk_from(s, beam->current[i]);
        struct obstacle obstacle;

        if (s->dirty || !cross_edge(s, &walk, trace->goal, &obstacle))
            continue;
        const float cost =
            beam->current[i]->cost +
            steps_cost(s, walk.steps.at, walk.steps.count, block_weight(s->fn, trace->goal.block));
        if (cost < least) {
            least = cost;
            best = beam->current[i];
            ending = walk;
        }
    }
    if (least == FLT_MAX && !trace->optional) {
        /* The round is dirty. A spill may have ruled hoisting out, so only the obstacles count. */
        struct walk walk = walk_from(s, best);

        force_edge(s, &walk, trace->goal);
        if (trace->goal.condition != NO_ID)
            VEC_PUSH(s->scratch, &ending.steps, (struct step){.kind = STEP_PUSH, .arg = NO_ID});
    }
    *steps = unwind(&beam->search, best);
    VEC_EACH (step, &ending.steps)
        VEC_PUSH(s->scratch, steps, *step);
    return least;
}

static struct search_state **new_states(struct arena *arena, uint32_t count)
{
    struct search_state **states = ARENA_NEW(arena, struct search_state *, count);

    for (uint32_t i = 0; i < count; i++)
        states[i] = ARENA_NEW(arena, struct search_state, 1);
    return states;
}

float search_trace(struct scheduler *s, struct trace *trace, step_vec *steps)
{
    uint32_t most_operands = 0;

    VEC_EACH (task, &trace->tasks)
        most_operands = MAX_OF(most_operands, task->operands.count);
    struct beam beam = {
        .search = {s, trace, .places = arena_reserve(s->scratch, most_operands, sizeof(uint32_t))},
        .width = most_operands > MANY_OPERANDS ? 1 : trace->width,
        .current = new_states(s->scratch, trace->width + 1),
        .next = new_states(s->scratch, trace->width + 1),
        .current_count = 1,
        .found = arena_reserve(s->scratch, most_operands, sizeof(uint32_t)),
        .takes = arena_reserve(s->scratch, most_operands, sizeof(uint32_t)),
    };
    struct search_state *start = beam.current[0];

    start->time = start->barrier = 1;
    VEC_RESERVE(s->scratch, &start->moves, 1);
    VEC_RESERVE(s->scratch, &start->cells, trace->stack.count + 1);
    VEC_EACH (value, &trace->stack)
        VEC_PUSH(s->scratch, &start->cells, (struct cell){.value = *value});
    for (uint32_t level = 0; level < trace->tasks.count; level++) {
        beam.width = s->dirty ? MIN_OF(beam.width, 2U) : beam.width;
        if (!do_level(&beam))
            return FLT_MAX;
    }
    return finish(&beam, steps);
}
