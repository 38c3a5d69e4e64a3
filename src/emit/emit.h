/* emit.h - from plans to legal assembly. */
#ifndef EVMSPILL_EMIT_EMIT_H
#define EVMSPILL_EMIT_EMIT_H

#include "schedule/plan.h"

/* Fills in the rest of a `code` whose placement is set. Slot 0 is at `first_slot`. */
void emit_program(struct program *program, struct function_plan *plans, uint32_t first_slot,
                  struct code *code);

#endif
