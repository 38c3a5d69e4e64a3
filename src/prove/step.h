/* step.h - proves each rewrite of a unit's IR against the one before.
 *
 * The prover keeps its own copy of the program as it last stood, so no change escapes: one that
 * is made between steps counts as part of the next step that covers its function. */
#ifndef EVMSPILL_PROVE_STEP_H
#define EVMSPILL_PROVE_STEP_H

#include "prove/finding.h"
#include "prove/solver.h"

struct prover;

/* Starts from a copy of the functions of `first`. Every program that a prover is shown must outlive
 * its next whole step. Free it also when a fault passes through.
 *
 * It takes the steps outside `lanes` for proved. Each lane has a solver of its own, so what it
 * finds does not depend on which others run with it. */
struct prover *prover_new(struct arena *arena, const struct program *first, unsigned lanes);
void prover_free(struct prover *prover);

/* Whether some step has been held to move all of memory up by K, with the heap not shifted. Each
 * step since has been held to make the same accesses. */
bool prover_has_relocated(const struct prover *prover);

/* For program.hints. */
struct hints *prover_hints(struct prover *prover);

/* Shows that `program` gives the result of the program held, or runs out of gas, and then holds it
 * instead, whatever the verdict. With `only`, that function alone is compared and taken, so the
 * last step must be whole. The name is that of the pass. It only guides the search, as do
 * program.hints, which are then cleared. */
struct finding prove_step(struct prover *prover, const char *name, const struct program *program,
                          const struct function *only);

#endif
