/* prove.h - gives a compiled unit its verdict and, if that is "unproved", advice that works. */
#ifndef EVMSPILL_COMPILE_PROVE_H
#define EVMSPILL_COMPILE_PROVE_H

#include "code/compiled.h"

/* Sets the `proof` of a compiled unit from those of its lanes, of which some may be empty. Where it
 * is unproved, looks for advice. */
void conclude_proof(struct compiled *unit, const struct proof parts[LANES], struct arena *arena);

#endif
