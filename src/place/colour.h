/* colour.h - gives each spilled value a slot.
 *
 * Invariant: two values share a slot only if neither is stored while the other is still to be
 * loaded, in one function or across a call. check_code() confirms it on the emitted code. */
#ifndef EVMSPILL_PLACE_COLOUR_H
#define EVMSPILL_PLACE_COLOUR_H

#include "schedule/plan.h"

/* Sets `slot_of`, `slot_end` and each block's `in_slots`; a store that nothing loads becomes a pop.
 * Returns the number of slots. */
uint32_t colour_slots(struct program *program, struct function_plan *plans);

#endif
