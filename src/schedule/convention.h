/* convention.h - the order in which a function takes its arguments. */
#ifndef EVMSPILL_SCHEDULE_CONVENTION_H
#define EVMSPILL_SCHEDULE_CONVENTION_H

#include "code/code.h"

/* Sets `entry_stack`, and `return_address` if the function returns. */
void choose_convention(struct function *fn, struct function_code *code);

#endif
