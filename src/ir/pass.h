/* pass.h - a rewrite of the IR, as a row of compile/pipeline.def names it. */
#ifndef EVMSPILL_IR_PASS_H
#define EVMSPILL_IR_PASS_H

#include "ir/ir.h"

/* A pass takes canonical functions, leaves them canonical, and returns whether it changed any.
 * The driver releases what it leaves in program.scratch.
 *
 * The call graph and its frequencies are fresh for a pass on the program. For a pass on a function
 * they are as of the start of the sweep, so it must leave each summary true, if only cautious. */
struct pass {
    const char *name;                         /* for --disable, --dump and --passes */
    bool (*on_function)(struct function *fn); /* one of these three is set */
    bool (*on_program)(struct program *program);

    /* Looks at the whole program, but leaves each function doing what it did at each of its calls.
     * Returns those that it changed, in program.scratch. */
    id_vec (*on_functions)(struct program *program);

    unsigned needs;  /* enum analysis: what the driver brings up to date for `on_function` */
    unsigned growth; /* enum growth: it is skipped on a function that may not grow so */
    bool repeats;    /* it may find more in a function that has not changed since its last run */
    bool required;   /* it runs at -O0 too, and cannot be disabled */
};

#endif
