/* fuse_checks.h - one branch for a run of checks that fail in the same way. */
#ifndef EVMSPILL_OPT_SCALAR_FUSE_CHECKS_H
#define EVMSPILL_OPT_SCALAR_FUSE_CHECKS_H

#include "ir/ir.h"

/* Turns `if a fail; body; if b fail` into `body; if a | b fail`, and drops `a` if `b` covers it.
 * The failure must be each branch's first successor. May leave dead code. */
bool fuse_checks(struct function *fn);

#endif
