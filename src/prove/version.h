/* version.h - the prover's own copy of a program, and what each of its functions may do. */
#ifndef EVMSPILL_PROVE_VERSION_H
#define EVMSPILL_PROVE_VERSION_H

#include "prove/simulation.h"

/* What is true of each call of a function, in every run of the unit; see prove/conduct.c. */
struct conduct {
    bool is_given_pointer; /* in the word at 0x40 */
    bool leaves_pointer;
    word spared; /* the zones of memory that it returns unchanged */
};

/* It keeps the IDs, and the instructions that are gone. Its constants stay in fn.program. */
struct held {
    struct arena arena;
    struct function fn;
    id_vec callees;
    struct effects own; /* leaving its calls aside */
    struct effects all;
    bool reads_msize;
    struct conduct conduct;
    bool has_unmatched_call; /* in the step under proof */

    /* prove/footprint.c's */
    struct known_footprint *footprints;
    bool is_under_survey;
};

/* Start one as `(struct version){.arena = {.trap = trap}}`. */
struct version {
    struct arena arena;
    VEC(struct held) functions; /* by ID; one that is absent has no program */
    bool is_summarised;
    bool reads_msize;
};

/* Copies a function in, over any of the same ID. */
void version_hold(struct version *version, const struct function *fn);

/* The same for every function that the entry reaches. */
void version_hold_all(struct version *version, const struct program *program);

/* Exchanges a function that both have. */
void version_exchange(struct version *first, struct version *second, function_id id);
void version_free(struct version *version);

/* Sets `all` and `reads_msize`. */
void version_summarise(struct version *version);

static inline const struct function *version_function(const struct version *version, function_id id)
{
    return id < version->functions.count && version->functions.at[id].fn.program != NULL
               ? &version->functions.at[id].fn
               : NULL;
}

/* A copy of `fn` in `arena`, with each call that `expands` chooses replaced by its callee's code,
 * or `fn` itself if there is none. IDs stay, and the calls that come in are offered too. */
const struct function *expand_calls(const struct version *version, const struct function *fn,
                                    struct arena *arena,
                                    bool (*expands)(void *context, value_id id, function_id callee),
                                    void *context);

#endif
