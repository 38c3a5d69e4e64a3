/* safety.h - whether a unit keeps the promises that the guard placement relies on. */
#ifndef EVMSPILL_ANALYSIS_SAFETY_H
#define EVMSPILL_ANALYSIS_SAFETY_H

#include "ir/ir.h"
#include "ir/safety.h"

/* Judges a freshly lifted program, after analyse_calls(), and sets program.memory_safe. An access
 * that is exempt because its path halts gets INSTR_OVERRUNS. */
struct safety judge_memory_safety(struct program *program);

#endif
