/* back_end.h - from an optimised program to legal items. */
#ifndef EVMSPILL_COMPILE_BACK_END_H
#define EVMSPILL_COMPILE_BACK_END_H

#include "compile/passes.h"
#include "compile/retry.h"

/* Relocates if `retry` says so, prepares, schedules, colours, places and emits. `code` has its
 * `safety`, and is complete unless there is a reason to try again. `unoptimised` is the program as
 * its front end built it. */
enum retry_reason run_back_end(struct program *program, const struct program *unoptimised,
                               const struct retry *retry, struct code *code, struct dump *dump);

#endif
