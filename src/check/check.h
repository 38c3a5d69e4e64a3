/* check.h - replays emitted code on symbolic values. It shares the table of operations with the
 * scheduler, and no logic.
 *
 * The proof is by induction over a run. A block is replayed on nothing but its claims, and the
 * claims of each successor are compared with the outcome. A call is replayed by its convention,
 * which the callee's own replay assumes at its entry and must meet at each return. A claim of a
 * value holds on every edge only if its definition lies on every path there, so no word can pass
 * for the value of a later turn of a loop. */
#ifndef EVMSPILL_CHECK_CHECK_H
#define EVMSPILL_CHECK_CHECK_H

#include "code/code.h"

/* Raises FAULT_INTERNAL unless `code` does what `program` says, within settings.reach. The
 * functions must be canonical, and program.bottom_up up to date. */
void check_code(const struct program *program, const struct code *code);

#endif
