/* check.h - replays emitted code on symbolic values. Shares no logic with the scheduler. */
#ifndef EVMSPILL_CHECK_CHECK_H
#define EVMSPILL_CHECK_CHECK_H

#include "schedule/code.h"

/* Raises FAULT_INTERNAL unless `code` does what `program` says, within settings.reach. */
void check_code(const struct program *program, const struct code *code);

#endif
