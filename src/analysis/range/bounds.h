/* bounds.h - what the analysis of ranges says of addresses, lengths and the terms of sums. */
#ifndef EVMSPILL_ANALYSIS_RANGE_BOUNDS_H
#define EVMSPILL_ANALYSIS_RANGE_BOUNDS_H

#include "evm/assumptions.h"
#include "ir/ir.h"

enum {
    /* A step is a number below 2^STEP_BITS. No call can pay for enough additions of steps to wrap
     * an address around. */
    STEP_BITS = WORD_BITS - 2 * TRIP_BITS
};

/* An interval of words on a scale that is exact below FINE_RANKS, and from there on goes by their
 * top bits. */
struct span {
    uint32_t first;
    uint32_t last;
};

#define FINE_RANKS 0x80000000U

struct bound {
    struct span span;
    uint32_t least; /* both stop at UINT32_MAX */
    uint32_t most;
    bool is_step;
};

struct bounds {
    const struct function *fn;
    struct bound *defined;   /* by value; NULL if they are shallow */
    uint32_t *first_operand; /* by value: an index into `operands`, or NO_ID */
    struct bound *operands;
};

/* Analyses a canonical function, in program.scratch. The result stays true while values are
 * replaced by equal ones, and knows no value that is made later. */
struct bounds find_bounds(struct function *fn);

/* Costs nothing to make, and looks only at the last few operations that lead to each value. */
static inline struct bounds shallow_bounds(const struct function *fn)
{
    return (struct bounds){.fn = fn};
}

/* Holds wherever the value is used. */
struct bound value_bound(const struct bounds *bounds, value_id value);

/* Likewise, but shallow bounds look further back for it. */
struct span value_span(const struct bounds *bounds, value_id value);

/* Holds where `user` runs, and is sharper for a sum and for an operation on memory. */
struct bound operand_bound(const struct bounds *bounds, value_id user, uint32_t operand);

#endif
