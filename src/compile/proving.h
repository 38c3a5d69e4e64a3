/* proving.h - gathers the links of one unit's proof into its verdict. */
#ifndef EVMSPILL_COMPILE_PROVING_H
#define EVMSPILL_COMPILE_PROVING_H

#include "code/compiled.h"

/* Start one with `proof`, `results`, `lanes` and the trap of `arena`. */
struct proving {
    struct proof *proof;
    struct arena *results; /* holds what the proof points to */
    unsigned lanes;
    uint64_t steps;
    struct arena arena;
    struct prover *prover;
};

/* The links, in order. prove_rewrite() does nothing if `proving` is NULL; `only` is the one
 * function that its step has changed, or NULL. */
void prove_first_ir(struct proving *proving, struct program *built, const struct compiled *unit,
                    const struct bytecode *const *subs);
void prove_rewrite(struct proving *proving, const char *name, const struct program *program,
                   const struct function *only);

/* Where the passes put their hints, or NULL if `proving` is. */
struct hints *proving_hints(const struct proving *proving);

/* In place of those, for a unit that was not lifted. */
void prove_expansion(struct proving *proving, const struct compiled *unit);

/* `items` have been checked against `program`, or against the input if that is NULL. */
void prove_bytes(struct proving *proving, const struct compiled *unit,
                 const struct program *program, const struct assembly *items,
                 const struct bytecode *const *subs);

/* Also after a fault. */
void proving_free(struct proving *proving);

#endif
