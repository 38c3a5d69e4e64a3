/* Turns the moves of a trip into steps. A first walk names every word, and puts each fetch at its
 * time once an operation has said what it is. A second finds the depths. */
#include <string.h>

#include "schedule/trip.h"

/* A step whose `arg` is a word, but for STEP_RUN. */
struct event {
    struct step step;
    uint32_t word; /* that it fetches, or its first result; this names the event too */
};

struct named_cell {
    uint32_t word;
    uint32_t opener; /* the `word` of the event that made the stack this high */
};

struct replay {
    const struct scheduler *s;
    const struct loop_problem *loop;
    id_vec values; /* by word; the header's layout comes first */
    VEC(struct event) events;
    VEC(struct named_cell) cells;
    uint32_t places[PROBLEM_PHIS]; /* their words; NO_ID once they are exposed */
    id_vec arrivals;               /* what the exposed places get, from the bottom up */
};

id_vec trip_layout(const struct scheduler *s, const struct loop_problem *loop,
                   const struct trip *trip, const id_vec *layout)
{
    const id_vec sorted = id_vec_copy(s->scratch, layout);
    uint32_t top = sorted.count;

    VEC_EACH (move, trip) {
        if (move->kind != MOVE_EXPOSE)
            continue;
        const value_id phi = loop->symbols.at[move->arg + 1];

        top--;
        sorted.at[id_vec_find(&sorted, phi)] = sorted.at[top];
        sorted.at[top] = phi;
    }
    return sorted;
}

static uint32_t new_word(struct replay *r, value_id value)
{
    VEC_PUSH(r->s->scratch, &r->values, value);
    return r->values.count - 1;
}

static void insert_cell(struct replay *r, uint32_t position, struct named_cell cell)
{
    VEC_PUSH(r->s->scratch, &r->cells, cell);
    memmove(&r->cells.at[position + 1], &r->cells.at[position],
            (r->cells.count - 1 - position) * sizeof cell);
    r->cells.at[position] = cell;
}

/* Puts a fetch under the word at `position`, or on top. */
static void slip_in_fetch(struct replay *r, uint32_t position)
{
    const uint32_t word = new_word(r, NO_ID);
    const struct event fetch = {{.kind = STEP_PUSH}, word};
    uint32_t time = r->events.count;

    if (position < r->cells.count)
        for (time = 0; r->events.at[time].word != r->cells.at[position].opener;)
            time++;
    VEC_PUSH(r->s->scratch, &r->events, fetch);
    memmove(&r->events.at[time + 1], &r->events.at[time],
            (r->events.count - 1 - time) * sizeof fetch);
    r->events.at[time] = fetch;
    insert_cell(r, position, (struct named_cell){word, word});
}

static void swap_words(struct replay *r, uint32_t *other)
{
    const uint32_t word = *other;

    VEC_PUSH(r->s->scratch, &r->events, (struct event){{.kind = STEP_SWAP, .arg = word}, NO_ID});
    *other = VEC_LAST(&r->cells).word;
    VEC_LAST(&r->cells).word = word;
}

/* Returns the position of the first operand. */
static uint32_t name_operands(struct replay *r, const id_vec *operands, struct trip_move move)
{
    const uint32_t count = operands->count;
    const uint32_t base = r->cells.count - (uint32_t)__builtin_popcount(move.takes);

    for (uint32_t i = 0; i < count; i++) {
        if ((move.takes >> i & 1) == 0)
            slip_in_fetch(r, base + i);
        r->values.at[r->cells.at[base + i].word] =
            operands->at[move.commuted && i + 2 >= count ? 2 * count - 3 - i : i];
    }
    return base;
}

static void run_operation(struct replay *r, struct trip_move move)
{
    const struct task *task = &r->loop->trace.tasks.at[move.arg];
    const uint32_t base = name_operands(r, &task->operands, move);
    const uint32_t first = task->results.count > 0 ? r->values.count : NO_ID;
    const uint32_t opener = task->operands.count > 0 ? r->cells.at[base].opener : first;

    VEC_PUSH(r->s->scratch, &r->events,
             (struct event){{STEP_RUN, move.commuted, false, task->instr, move.arg}, first});
    r->cells.count = base;
    VEC_EACH (result, &task->results)
        VEC_PUSH(r->s->scratch, &r->cells, (struct named_cell){new_word(r, *result), opener});
}

static value_id next_value(const struct replay *r, uint32_t phi)
{
    return edge_input(r->s->fn, r->loop->back_edge, r->loop->symbols.at[phi + 1]);
}

static void arrive(struct replay *r, struct trip_move move)
{
    name_operands(r, &r->arrivals, move);
    for (uint32_t i = 0; i < r->loop->problem.phi_count; i++)
        if (r->places[i] != NO_ID)
            r->values.at[r->places[i]] = next_value(r, i);
}

static void name_heir(struct replay *r, struct trip_move move)
{
    const uint32_t word = move.heir > PROBLEM_DEPTH ? r->places[move.heir - 1 - PROBLEM_DEPTH]
                                                    : r->cells.at[move.heir - 1].word;

    r->values.at[word] = r->loop->symbols.at[move.heir_symbol];
}

static void follow_move(struct replay *r, struct trip_move move)
{
    if (move.heir > 0)
        name_heir(r, move);
    if (move.fetches)
        slip_in_fetch(r, r->cells.count);
    switch ((enum trip_move_kind)move.kind) {
    case MOVE_EXPOSE:
        insert_cell(r, 0, (struct named_cell){r->places[move.arg], NO_ID});
        id_vec_insert(r->s->scratch, &r->arrivals, 0, next_value(r, move.arg));
        r->places[move.arg] = NO_ID;
        break;
    case MOVE_RUN:
        (move.arg == ARRIVAL ? arrive : run_operation)(r, move);
        break;
    case MOVE_POP:
        VEC_PUSH(r->s->scratch, &r->events, (struct event){{.kind = STEP_POP}, NO_ID});
        r->cells.count--;
        break;
    case MOVE_SWAP_FETCH:
        slip_in_fetch(r, move.arg);
        /* fall through */
    case MOVE_SWAP:
        swap_words(r, &r->cells.at[move.arg].word);
        break;
    case MOVE_SWAP_PLACE:
        swap_words(r, &r->places[move.arg]);
    }
}

/* `stack` holds words, and is brought past the event. */
static struct step step_of(const struct replay *r, id_vec *stack, struct event event)
{
    struct step step = event.step;

    if (step.kind == STEP_SWAP) {
        const uint32_t position = id_vec_find(stack, step.arg);

        stack->at[position] = VEC_LAST(stack);
        VEC_LAST(stack) = step.arg;
        step.arg = stack->count - 1 - position;
    } else if (step.kind == STEP_POP) {
        stack->count--;
    } else if (step.kind == STEP_RUN) {
        const struct task *task = &r->loop->trace.tasks.at[step.source];

        stack->count -= task->operands.count;
        for (uint32_t i = 0; i < task->results.count; i++)
            VEC_PUSH(r->s->scratch, stack, event.word + i);
    } else {
        const value_id value = r->values.at[event.word];

        step = is_stack_value(r->s, value) ? (struct step){.kind = STEP_DUP, .arg = 1}
                                           : fetch_step(r->s, value);
        while (step.kind == STEP_DUP && r->values.at[stack->at[stack->count - step.arg]] != value)
            step.arg++;
        VEC_PUSH(r->s->scratch, stack, event.word);
    }
    return step;
}

bool trip_steps(const struct scheduler *s, const struct loop_problem *loop, const struct trip *trip,
                step_vec *steps)
{
    struct replay r = {s, loop, .values = id_vec_copy(s->scratch, &loop->trace.stack)};
    const value_id branch = ir_block(s->fn, loop->back_edge->from)->terminator;
    id_vec stack = {0};

    VEC_RESERVE(s->scratch, &r.cells, PROBLEM_DEPTH);
    VEC_RESERVE(s->scratch, &stack, r.values.count + PROBLEM_DEPTH);
    for (uint32_t word = 0; word < r.values.count; word++)
        VEC_PUSH(s->scratch, &stack, word);
    for (uint32_t i = 0; i < loop->problem.phi_count; i++)
        r.places[i] = id_vec_find(&r.values, loop->symbols.at[i + 1]);
    VEC_EACH (move, trip)
        follow_move(&r, *move);
    VEC_EACH (event, &r.events) {
        const struct step step = step_of(&r, &stack, *event);

        if (step.kind <= STEP_SWAP && step.arg > s->reach)
            return false;
        VEC_PUSH(s->scratch, steps, step);
        if (step.kind == STEP_RUN && step.arg == branch)
            break;
    }
    return true;
}
