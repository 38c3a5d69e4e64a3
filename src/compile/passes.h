/* passes.h - runs the rows of compile/pipeline.def. It refreshes what a row needs, dumps and
 * verifies, so that no pass does. */
#ifndef EVMSPILL_COMPILE_PASSES_H
#define EVMSPILL_COMPILE_PASSES_H

#include "ir/pass.h"

enum stage {
    STAGE_OPTIMISE,
    STAGE_RELOCATE,
    STAGE_PREPARE,
    STAGE_RELIEVE
};

/* Where the IR goes after a pass: into the text that settings.dump asks for, and to the prover. */
struct dump {
    struct arena *arena;
    byte_vec text;
    struct proving *proving; /* or NULL */
};

/* Leaves every reachable function compact, with the call graph and its frequencies fresh. */
void run_stage(struct program *program, enum stage stage, struct dump *dump);

/* The same for the passes of those names, separated by commas. */
void run_named_passes(struct program *program, const char *names, struct dump *dump);

/* A stage of passes on functions, on one of them. No ID changes. */
void run_stage_on(struct function *fn, enum stage stage, struct dump *dump);

/* Appends the program, if `name` is what settings.dump asks for. */
void dump_program(const struct program *program, const char *name, struct dump *dump);

/* One pass of each name in turn, then NULL. */
const struct pass *distinct_pass(uint32_t index);

#endif
