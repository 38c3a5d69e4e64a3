/* z3_api.h - Z3, loaded when it is first needed. Linking it would slow every start. */
#ifndef EVMSPILL_PROVE_Z3_API_H
#define EVMSPILL_PROVE_Z3_API_H

#include "config.h"

/* Loads it once, for all threads. Returns NULL, or what is missing. */
const char *load_z3(void);

#if HAVE_Z3
#include <z3.h>

/* Filled in by load_z3(). */
extern struct z3_api {
#define Z3_FUNCTION(name) __typeof__(Z3_##name) *name; /* NOLINT(bugprone-macro-parentheses) */
#include "prove/z3_api.def"
#undef Z3_FUNCTION
} z3_api;
#endif

#endif
