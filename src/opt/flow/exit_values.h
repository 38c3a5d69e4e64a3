/* exit_values.h - a value that a loop keeps only for the code after it costs a DUP and a POP on
 * each trip. Where it follows from what the next trip would start with, it is computed again at the
 * exit: a counter from before its step, or a load that no write follows. */
#ifndef EVMSPILL_OPT_FLOW_EXIT_VALUES_H
#define EVMSPILL_OPT_FLOW_EXIT_VALUES_H

#include "ir/ir.h"

/* For loops that end with their test. `simplify` would undo it. Says whether anything changed. */
bool repeat_at_exits(struct function *fn);

#endif
