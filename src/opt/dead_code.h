/* dead_code.h - the pass `dead-code`, for a pass that must learn what its own work has left unused.
 */
#ifndef EVMSPILL_OPT_DEAD_CODE_H
#define EVMSPILL_OPT_DEAD_CODE_H

#include "ir/pass.h"

extern const struct pass dead_code_pass;

#endif
