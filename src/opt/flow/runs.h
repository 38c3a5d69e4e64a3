/* runs.h - finds the runs of instructions that a program has more than once.
 *
 * A run is consecutive instructions along one path. It may go through a check: a branch to a
 * failure that takes no value. Two runs are equal if they differ only in their inputs, which are
 * the values that they take from outside. */
#ifndef EVMSPILL_OPT_FLOW_RUNS_H
#define EVMSPILL_OPT_FLOW_RUNS_H

#include "ir/ir.h"

enum {
    LONGEST_RUN = 96,
    MOST_INPUTS = 6
};

/* An instruction of a body, or a terminator. */
struct run_step {
    struct function *fn;
    value_id value;
    uint32_t way_on;     /* of a check: the successor that does not fail */
    uint32_t failure;    /* of a check: a number that equal failures share; else NO_ID */
    uint32_t uses;       /* of its value */
    const uint32_t *ids; /* by value of `fn`: its step, or NO_ID */
    bool is_barred;      /* no run holds it */
};

typedef VEC(struct run_step) step_list;

struct run {
    uint32_t first; /* step */
    uint32_t input_count;
    value_id inputs[MOST_INPUTS]; /* in the order of their first uses */
};

/* The place in a run of the step that makes an operand of one of its steps, or NO_ID. */
static inline uint32_t place_in_run(const struct run_step *user, const struct run *run,
                                    value_id operand)
{
    const uint32_t maker = ir_is_constant(operand) ? NO_ID : user->ids[operand];

    return maker != NO_ID && maker >= run->first ? maker - run->first : NO_ID;
}

/* Equal runs, in the order of their steps. They may overlap. */
struct repeat {
    uint32_t length;
    float bytes; /* of the first run */
    VEC(struct run) runs;
};

typedef VEC(struct repeat) repeat_list;

/* Lays the blocks out along their checks, in program.scratch. What is_always_pushed() is no step.
 * A block whose weight is over `heaviest` is barred. */
step_list list_program(struct program *program, float heaviest);

repeat_list find_repeats(const step_list *steps, struct arena *scratch);

#endif
