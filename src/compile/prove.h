/* prove.h - gives a compiled unit its verdict and, if that is "unproved", advice that works. */
#ifndef EVMSPILL_COMPILE_PROVE_H
#define EVMSPILL_COMPILE_PROVE_H

#include "code/compiled.h"

/* Sets unit.proof, in `arena`, and changes nothing else. Its subs must be compiled, not proved. */
void prove_unit(struct compiled *unit, struct arena *arena);

#endif
