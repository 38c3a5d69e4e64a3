/* Doing one task in one state: gather the operands on top, run it, store what is spilled.
 *
 * An operand that belongs under one that is already there is not pushed and swapped down. Its fetch
 * is slipped in at the time that the stack last grew to its position, which costs no more than the
 * fetch itself. That is how return labels and left operands come to be pushed early. */
#include <string.h>

#include "schedule/search.h"

enum {
    HIGH_STACK = 64,
    KEEP_FOR_TASKS = 8
};

void copy_state(struct arena *arena, struct search_state *to, const struct search_state *from)
{
    struct search_state copy = *from;

    to->cells.count = to->moves.count = 0;
    VEC_RESERVE(arena, &to->cells, from->cells.count + EVM_REACH);
    VEC_RESERVE(arena, &to->moves, from->moves.count + EVM_REACH);
    copy.cells.at = memcpy(to->cells.at, from->cells.at, from->cells.count * sizeof(struct cell));
    copy.moves.at = to->moves.at;
    if (from->moves.count > 0)
        memcpy(to->moves.at, from->moves.at, from->moves.count * sizeof(struct move));
    copy.cells.capacity = to->cells.capacity;
    copy.moves.capacity = to->moves.capacity;
    *to = copy;
}

static void open_cell(struct search *search, struct search_state *state, value_id value)
{
    VEC_PUSH(search->s->scratch, &state->cells,
             (struct cell){value, state->time + 1, state->time, state->first & 0xffffff, 0});
}

/* An access of this depth to `position` passes the cells above it, up to `end`. */
static void note_access(struct search_state *state, uint32_t position, uint32_t end, uint32_t depth)
{
    for (uint32_t i = position + 1; i < end; i++)
        if (state->cells.at[i].deepest < depth)
            state->cells.at[i].deepest = depth & 0xff;
}

/* A fetch costs nothing here: its caller knows how much of it is waste. */
void apply_step(struct search *search, struct search_state *state, struct step step, float weight)
{
    const uint32_t height = state->cells.count;
    struct cell *cells = state->cells.at;

    VEC_PUSH(search->s->scratch, &state->moves, (struct move){step, NO_ID});
    if (step.kind == STEP_DUP) {
        open_cell(search, state, cells[height - step.arg].value);
        note_access(state, height - step.arg, height + 1, step.arg);
    } else if (step.kind == STEP_SWAP) {
        struct cell *other = &cells[height - 1 - step.arg];
        const value_id top = cells[height - 1].value;

        note_access(state, height - 1 - step.arg, height, step.arg);
        cells[height - 1].value = other->value;
        other->value = top;
        cells[height - 1].since = other->since = state->time + 1;
        state->cost += shuffle_cost(weight);
    } else if (step.kind == STEP_PUSH || step.kind == STEP_LOAD) {
        open_cell(search, state, step.arg);
    } else if (step.kind == STEP_FORGET) {
        memmove(&cells[height - step.arg], &cells[height - step.arg + 1],
                (step.arg - 1) * sizeof *cells);
        state->cells.count--;
        state->barrier = state->time + 1;
    } else {
        state->cells.count--;
        state->cost += step.kind == STEP_POP ? pop_cost(weight) : 0;
    }
    state->time++;
}

static bool within_reach(struct search *search, uint32_t position, uint32_t depth)
{
    if (depth <= search->s->reach)
        return true;
    search->obstacle = (struct obstacle){OBSTACLE_REACH, position, depth - search->s->reach, NO_ID};
    return false;
}

static bool swap_top(struct search *search, struct search_state *state, uint32_t position,
                     float weight)
{
    const uint32_t depth = state->cells.count - 1 - position;
    const value_id top = VEC_LAST(&state->cells).value;

    if (!within_reach(search, position, depth))
        return false;
    if (depth > 0 && (top != state->cells.at[position].value || top == NO_ID))
        apply_step(search, state, (struct step){.kind = STEP_SWAP, .arg = depth}, weight);
    return true;
}

/* Drops the nearest dead word that lies at least this deep, the top being 0. */
bool drop_dead_word(struct search *search, struct search_state *state, uint32_t least_depth,
                    float weight)
{
    const uint32_t height = state->cells.count;

    for (uint32_t depth = least_depth; depth < height && depth <= search->s->reach; depth++)
        if (is_dead_word(search->s, state, state->cells.at[height - 1 - depth].value)) {
            swap_top(search, state, height - 1 - depth, weight);
            apply_step(search, state, (struct step){.kind = STEP_POP}, weight);
            return true;
        }
    return false;
}

/* The highest position under `end` whose word has been `value` since `time`, or NO_ID. */
static uint32_t find_word(const struct search_state *state, value_id value, uint32_t end,
                          uint32_t floor, uint32_t time)
{
    for (uint32_t position = end; position-- > floor;)
        if (state->cells.at[position].value == value && state->cells.at[position].since <= time)
            return position;
    return NO_ID;
}

struct attempt {
    struct search *search;
    struct search_state *state;
    const struct task *task;
    bool commuted;
    uint32_t done; /* state.done, with this task */
    uint32_t base; /* the position of the first operand */
};

static value_id operand_of(const struct attempt *a, uint32_t index)
{
    const uint32_t count = a->task->operands.count;

    return a->task->operands.at[a->commuted && index + 2 >= count ? 2 * count - 3 - index : index];
}

/* How to fetch a value that has a home, at height `end`: afresh, or from a word that caches it. */
static struct step cheaper_fetch(const struct attempt *a, value_id value, uint32_t end,
                                 uint32_t time)
{
    const struct scheduler *s = a->search->s;
    const uint32_t source =
        find_word(a->state, value, end, end > s->reach ? end - s->reach : 0, time);
    const struct step afresh = fetch_step(s, value);

    if (source == NO_ID)
        return afresh;
    const struct step copy = {.kind = STEP_DUP, .arg = end - source};
    const float saving =
        step_cost(s, afresh, a->task->weight) - step_cost(s, copy, a->task->weight);
    if (saving <= 0)
        return afresh;
    a->state->cost -= saving;
    return copy;
}

static bool push_operand(const struct attempt *a, uint32_t index)
{
    const value_id value = operand_of(a, index);
    const uint32_t height = a->state->cells.count;
    struct step step;

    if (is_stack_value(a->search->s, value)) {
        const uint32_t source = find_word(a->state, value, height, 0, NO_ID);

        if (source == NO_ID)
            ir_fail(a->search->s->fn, "schedule", "v%u is not on the stack", value);
        if (!within_reach(a->search, source, height - source))
            return false;
        step = (struct step){.kind = STEP_DUP, .arg = height - source};
    } else {
        step = cheaper_fetch(a, value, height, NO_ID);
        step.saving = step.kind == STEP_LOAD && index < a->task->saved;
    }
    apply_step(a->search, a->state, step, a->task->weight);
    a->search->places[index] = height;
    return true;
}

static bool slip_in_operand(const struct attempt *a, uint32_t index)
{
    const struct scheduler *s = a->search->s;
    struct search_state *state = a->state;
    const uint32_t position = a->base + index;
    const value_id value = operand_of(a, index);
    const struct cell above = state->cells.at[position];
    struct step step;

    if (above.opened < state->barrier || above.deepest >= s->reach || s->popping == POP_EAGERLY)
        return false;
    if (is_stack_value(s, value)) {
        const uint32_t source = find_word(
            state, value, position, position > s->reach ? position - s->reach : 0, above.opened);
        if (source == NO_ID)
            return false;
        step = (struct step){.kind = STEP_DUP, .arg = position - source};
    } else {
        if (home_of(s->plan, value) == HOME_SLOT && s->values[value].defined > above.tasks_done)
            return false;
        step = cheaper_fetch(a, value, position, above.opened);
        step.saving = step.kind == STEP_LOAD && index < a->task->saved;
    }
    VEC_PUSH(s->scratch, &state->moves, (struct move){step, position});
    VEC_PUSH(s->scratch, &state->cells, above);
    for (uint32_t i = state->cells.count - 1; i > position; i--) {
        state->cells.at[i] = state->cells.at[i - 1];
        state->cells.at[i].deepest += state->cells.at[i].deepest < UINT8_MAX;
    }
    state->cells.at[position].value = value;
    state->cells.at[position].since = above.opened;
    state->cells.at[position].deepest++; /* or a chain of calls pushes all its labels first */
    note_access(state, position > s->reach ? position - s->reach : 0, position + 1,
                above.deepest + 1U);
    if (step.kind == STEP_DUP)
        note_access(state, position - step.arg, position + 1, step.arg);
    for (uint32_t i = 0; i < a->task->operands.count; i++)
        a->search->places[i] += a->search->places[i] != NO_ID && a->search->places[i] >= position;
    a->search->places[index] = position;
    return true;
}

/* Where the top word goes next while `count` operands are sorted, or NO_ID once they are. */
static uint32_t next_swap(const struct attempt *a, uint32_t count)
{
    const uint32_t *places = a->search->places;
    const uint32_t top = a->base + count - 1;
    uint32_t outside = NO_ID;
    uint32_t misplaced = NO_ID;

    for (uint32_t i = count; i-- > 0;) {
        if (places[i] == a->base + i)
            continue;
        if (places[i] == top)
            return a->base + i;
        misplaced = a->base + i;
        if (places[i] < a->base)
            outside = places[i];
    }
    return places[count - 1] == top ? misplaced : outside;
}

static bool sort_operands(const struct attempt *a, uint32_t count)
{
    uint32_t *places = a->search->places;
    const uint32_t top = a->base + count - 1;

    for (uint32_t other; count > 0 && (other = next_swap(a, count)) != NO_ID;) {
        if (!swap_top(a->search, a->state, other, a->task->weight))
            return false;
        for (uint32_t i = 0; i < count; i++)
            if (places[i] == top || places[i] == other)
                places[i] = top + other - places[i];
    }
    return true;
}

/* Consuming a cached word saves its fetch; copying a word that dies here is waste. */
static void charge_operands(const struct attempt *a, const uint32_t *takes)
{
    const struct scheduler *s = a->search->s;
    const float weight = a->task->weight;

    for (uint32_t i = 0; i < a->task->operands.count; i++) {
        const value_id value = operand_of(a, i);

        if (!is_stack_value(s, value))
            a->state->cost -= takes[i] != NO_ID ? step_cost(s, fetch_step(s, value), weight) : 0;
        else if (takes[i] == NO_ID && !a->task->keeps &&
                 !is_needed(s, value, a->state->first, a->done))
            a->state->cost += shuffle_cost(weight);
    }
}

static bool gather_operands(struct attempt *a, const uint32_t *takes)
{
    const uint32_t count = a->task->operands.count;
    uint32_t sorted = 0; /* the operands up to the last that is taken */

    a->base = a->state->cells.count;
    for (uint32_t i = 0; i < count; i++) {
        a->search->places[i] = takes[i];
        if (takes[i] != NO_ID) {
            a->base--;
            sorted = i + 1;
        }
    }
    const uint32_t under = a->search->trace->below + a->base + a->task->saved;
    if (under > a->task->most_under) {
        a->search->obstacle =
            (struct obstacle){a->task->is_inputs_limit ? OBSTACLE_RECURSION : OBSTACLE_HEIGHT, 0,
                              under - a->task->most_under, NO_ID};
        return false;
    }
    charge_operands(a, takes);
    for (uint32_t i = 0; i < sorted; i++)
        if (takes[i] == NO_ID && !slip_in_operand(a, i) && !push_operand(a, i))
            return false;
    if (!sort_operands(a, sorted))
        return false;
    for (uint32_t i = sorted; i < count; i++)
        if (!push_operand(a, i))
            return false;
    return true;
}

static void leave_results(const struct attempt *a, uint32_t index)
{
    struct search_state *state = a->state;
    const struct task *task = a->task;
    const struct step run = {STEP_RUN, a->commuted, false, task->instr, index};

    VEC_PUSH(a->search->s->scratch, &state->moves, (struct move){run, NO_ID});
    state->cells.count = a->base;
    for (uint32_t i = 0; i < task->results.count; i++) {
        if (state->cells.count == a->base && task->operands.count > 0) {
            state->cells.at[state->cells.count].since = state->time + 1;
            state->cells.at[state->cells.count++].value = task->results.at[i];
            continue;
        }
        open_cell(a->search, state, task->results.at[i]);
        if (i > 0 || task->instr == NO_ID)
            VEC_LAST(&state->cells).opened = 0;
    }
    state->time++;
    state->barrier = task->barrier ? state->time : state->barrier;
    for (state->done = a->done; (state->done & 1) != 0; state->done >>= 1)
        state->first++;
}

static bool awaits_store(const struct attempt *a, uint32_t position)
{
    const value_id value = a->state->cells.at[position].value;

    return value != NO_ID && home_of(a->search->s->plan, value) == HOME_SLOT &&
           is_needed(a->search->s, value, a->state->first, a->state->done);
}

static bool is_used_soon(const struct attempt *a, value_id value)
{
    const struct trace *trace = a->search->trace;
    const uint32_t end = MIN_OF(a->state->first + KEEP_FOR_TASKS, trace->tasks.count);

    for (uint32_t i = a->state->first; i < end && a->search->s->popping != POP_EAGERLY; i++)
        if (id_vec_find(&trace->tasks.at[i].operands, value) != NO_ID)
            return true;
    return false;
}

/* Returns whether a copy stays on the stack for a task that is about to need it. */
static bool store_top(const struct attempt *a)
{
    const value_id value = VEC_LAST(&a->state->cells).value;
    const bool keep = a->task->results.count == 1 && a->task->saved == 0 && is_used_soon(a, value);
    const bool saved = id_vec_find(&a->task->results, value) < a->task->saved;

    if (keep)
        apply_step(a->search, a->state, (struct step){.kind = STEP_DUP, .arg = 1}, a->task->weight);
    apply_step(a->search, a->state,
               (struct step){.kind = STEP_STORE, .saving = saved, .arg = value}, a->task->weight);
    return keep;
}

/* The deepest word in reach that awaits its store, or else the nearest. */
static uint32_t next_to_store(const struct attempt *a, uint32_t deepest)
{
    const uint32_t top = a->state->cells.count - 1;
    uint32_t position = deepest;

    for (uint32_t i = deepest; i < top && top - position > a->search->s->reach; i++)
        position = awaits_store(a, i) ? i : position;
    return position;
}

/* A spilled value is stored where it is defined, and a saved one when its call returns. */
static bool store_results(const struct attempt *a)
{
    struct search_state *state = a->state;

    for (uint32_t deepest = a->base; deepest < state->cells.count;) {
        if (!awaits_store(a, deepest)) {
            deepest++;
        } else if (awaits_store(a, state->cells.count - 1)) {
            if (store_top(a))
                return true;
        } else if (is_dead_word(a->search->s, state, VEC_LAST(&state->cells).value)) {
            apply_step(a->search, state, (struct step){.kind = STEP_POP}, a->task->weight);
        } else if (!swap_top(a->search, state, next_to_store(a, deepest), a->task->weight)) {
            return false;
        }
    }
    return true;
}

static bool lies_on_live_word(const struct search *search, const struct search_state *state,
                              uint32_t depth)
{
    for (uint32_t position = 0; position + depth + 1 < state->cells.count; position++)
        if (!is_dead_word(search->s, state, state->cells.at[position].value))
            return true;
    return false;
}

static void drop_excess(struct search *search, struct search_state *state, float weight)
{
    const struct scheduler *s = search->s;
    const uint32_t sinking = s->reach - MIN_OF(s->reach, 4U);

    if (s->popping == POP_EAGERLY || state->cells.count > s->reach + HIGH_STACK) {
        while (drop_dead_word(search, state, 0, weight))
            continue;
    } else if (s->popping == POP_BEFORE_DEEP) {
        while (lies_on_live_word(search, state, sinking) &&
               drop_dead_word(search, state, sinking, weight))
            continue;
    }
}

bool run_task(struct search *search, struct search_state *state, uint32_t index, bool commuted,
              const uint32_t *takes)
{
    const struct scheduler *s = search->s;
    struct attempt a = {search,
                        state,
                        &search->trace->tasks.at[index],
                        commuted,
                        state->done | 1U << (index - state->first),
                        0};

    if (!gather_operands(&a, takes))
        return false;
    leave_results(&a, index);
    for (uint32_t i = state->cells.count; s->dirty && i-- > a.base;)
        if (is_forgotten(s, state->cells.at[i].value))
            apply_step(search, state,
                       (struct step){.kind = STEP_FORGET, .arg = state->cells.count - i}, 0);
    if (s->plan->code->spills.count > 0 && !store_results(&a))
        return false;
    if (a.task->instr == NO_ID)
        state->barrier = state->time;
    else if (a.task->instr == ir_block(s->fn, ir_instr(s->fn, a.task->instr)->block)->terminator ||
             (ir_op(s->fn, a.task->instr) == IR_CALL &&
              !summary_of(ir_callee(s->fn, ir_instr(s->fn, a.task->instr)))->returns))
        return true;
    drop_excess(search, state, a.task->weight);
    return true;
}
