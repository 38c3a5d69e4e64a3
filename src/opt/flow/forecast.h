/* forecast.h - what would be left of some blocks if certain of their values were constants. */
#ifndef EVMSPILL_OPT_FLOW_FORECAST_H
#define EVMSPILL_OPT_FLOW_FORECAST_H

#include "ir/ir.h"

struct forecast {
    const struct function *fn;
    bool *known; /* by value: it is a number, and this one */
    word *numbers;
    uint8_t *open; /* by block: a bit for each of the first two successors that it may go on to */

    float all_bytes;  /* of every block seen */
    float kept_bytes; /* of what does not fold, less the failing blocks that copies can share */
    float saved_gas;  /* by what folds, for each entry to the function */
};

/* Nothing is known at first. The arrays are in program.scratch. Needs estimate_frequency(). */
struct forecast start_forecast(const struct function *fn);

/* The number that a value is or is known to be, or NULL. */
const word *forecast_number(const struct forecast *forecast, value_id value);

/* Makes `value` the number given, or unknown for NULL. */
void forecast_assume(struct forecast *forecast, value_id value, const word *number);

/* Adds `count` blocks to the sums. They are in reverse post-order, and entered only at the first,
 * whose phis keep what has been assumed of them. */
void forecast_blocks(struct forecast *forecast, const block_id *blocks, uint32_t count);

/* Whether the last forecast of `from` may go on to `to`. */
bool forecast_takes(const struct forecast *forecast, block_id from, block_id to);

/* A forecast of a whole function, for these values of some caller; NO_ID is an unknown one. */
struct forecast forecast_function(const struct function *fn, const value_id *arguments);

#endif
