/* fold_estimate.h - what would be left of some blocks if certain of their values were constants. */
#ifndef EVMSPILL_OPT_FLOW_FOLD_ESTIMATE_H
#define EVMSPILL_OPT_FLOW_FOLD_ESTIMATE_H

#include "ir/ir.h"

struct folding {
    float all_bytes;  /* of every block seen */
    float kept_bytes; /* of what does not fold, less the failing blocks that copies can share */
    float saved_gas;  /* by what folds, for each entry to the function */
    float likely_gas; /* more, since a caller often knows a hash, a word of state or a check */

    bool knows_free_pointer; /* it is a constant, after the last block seen */
};

struct fold_estimate {
    const struct function *fn;
    bool *known; /* by value: it is a number, and this one */
    word *numbers;
    uint8_t *open; /* by block: a bit for each of the first two successors that it may go on to */

    struct folding sums;
};

/* Nothing is known at first. The arrays are in program.scratch. Needs estimate_frequency(). */
struct fold_estimate start_fold_estimate(const struct function *fn);

/* The number that a value is or is known to be, or NULL. The heap is taken not to move. */
const word *known_number(const struct fold_estimate *estimate, value_id value);

/* Makes `value` the number given, or unknown for NULL. */
void assume_number(struct fold_estimate *estimate, value_id value, const word *number);

/* Adds `count` blocks to the sums. They are in reverse post-order, and entered only at the first,
 * whose phis keep what has been assumed of them. */
void estimate_blocks(struct fold_estimate *estimate, const block_id *blocks, uint32_t count);

/* Whether the last estimate of `from` may go on to `to`. */
bool may_take_edge(const struct fold_estimate *estimate, block_id from, block_id to);

/* The sums of a whole function, for these values of some caller; NO_ID is an unknown one. */
struct folding estimate_folding(struct function *fn, const value_id *arguments,
                                bool knows_free_pointer);

/* Whether an instruction is a store of the free pointer, or a call that may make one. */
bool moves_free_pointer(const struct function *fn, const struct instr *instr);

#endif
