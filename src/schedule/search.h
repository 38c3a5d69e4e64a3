/* search.h - the search for one trace's code: the tasks to do, and the states that do them.
 *
 * A state's cost counts only waste: swaps, pops and copies of words that could have been consumed.
 * States that have done different tasks can therefore be compared. */
#ifndef EVMSPILL_SCHEDULE_SEARCH_H
#define EVMSPILL_SCHEDULE_SEARCH_H

#include "schedule/scheduler.h"

enum {
    WINDOW = 24 /* a task runs at most this far ahead of its turn */
};

/* One instruction, or with `instr` NO_ID the arrival of a function's arguments. */
struct task {
    value_id instr;
    id_vec operands; /* from the bottom up; a recursive call's begin with the words that it saves */
    id_vec results;  /* likewise; NO_ID for one that is unused */
    uint32_t saved;
    uint32_t after;       /* bit 31 - n: the task n before it must be done first */
    uint32_t most_under;  /* words that may lie under its operands, the saved ones not counted */
    bool is_inputs_limit; /* that limit is the input's, not the EVM's */
    bool commutes;
    bool keeps; /* it takes no word: a copy, or a branch whose condition is needed off the trace */
    bool barrier; /* no word is slipped in before it afterwards */
    float weight;
};

struct trace {
    id_vec blocks;
    VEC(struct task) tasks;
    id_vec stack;
    uint32_t below;
    bool has_goal;
    struct goal goal;
    id_vec target;  /* of the goal */
    bool must_pop;  /* its dead words will have to be popped */
    bool optional;  /* there is a plan already: at an obstacle, give up with a cost of FLT_MAX */
    uint32_t width; /* of the beam */
};

struct cell {
    value_id value;
    uint32_t since;           /* the time at which the word came to this position */
    uint32_t opened;          /* the time at which the stack last grew to this position */
    uint32_t tasks_done : 24; /* all tasks before this one were done then */
    uint32_t deepest : 8;     /* of the DUPs and SWAPs that have reached under it since */
};

/* A step, or with a `position` a fetch that is slipped in at the time that position was opened. */
struct move {
    struct step step;
    uint32_t position;
};

struct history {
    const struct history *previous;
    uint32_t count;
    struct move moves[];
};

struct search_state {
    VEC(struct cell) cells;
    VEC(struct move) moves; /* not yet in `history` */
    const struct history *history;
    uint32_t first; /* the first task not done */
    uint32_t done;  /* bit n: task first + n is done */
    uint32_t time;
    uint32_t barrier; /* no position opened before this time takes a fetch */
    float cost;
    float estimate; /* with the waste that its stack promises */
    uint64_t hash;
};

struct search {
    struct scheduler *s;
    struct trace *trace;
    struct obstacle obstacle;
    uint32_t *places; /* by operand of the task at hand: the position of its word */
};

/* Whether a task that is not among `done` needs the value. */
static inline bool is_needed(const struct scheduler *s, value_id value, uint32_t first,
                             uint32_t done)
{
    if (ir_is_constant(value) || s->values[value].stamp != s->stamp ||
        s->values[value].last < first)
        return false;
    const uint32_t ahead = s->values[value].last - first;
    return ahead > 31 || (s->values[value].users >> (31 - ahead) & ~done) != 0;
}

static inline bool is_dead_word(const struct scheduler *s, const struct search_state *state,
                                value_id value)
{
    return !is_stack_value(s, value) || !is_needed(s, value, state->first, state->done);
}

/* operands.c. Each returns false, and leaves the state of no use, if it meets an obstacle. */
void copy_state(struct arena *arena, struct search_state *to, const struct search_state *from);
void apply_step(struct search *search, struct search_state *state, struct step step, float weight);
bool drop_dead_word(struct search *search, struct search_state *state, uint32_t least_depth,
                    float weight);

/* Runs a task. It consumes the words of the operands for which `takes` gives a position, and
 * fetches the others. */
bool run_task(struct search *search, struct search_state *state, uint32_t index, bool commuted,
              const uint32_t *takes);

/* beam.c: the trace's steps in the scratch arena, its goal reached; returns their cost. */
float search_trace(struct scheduler *s, struct trace *trace, step_vec *steps);

/* tasks.c: lists the tasks of `trace->blocks`, and notes what they do with each value. */
void list_tasks(struct scheduler *s, struct trace *trace, bool as_trees);

#endif
