/* frequency.h - static estimates of how often blocks and functions run. */
#ifndef EVMSPILL_ANALYSIS_FREQUENCY_H
#define EVMSPILL_ANALYSIS_FREQUENCY_H

#include "ir/ir.h"

#define LOOP_TRIPS 8.0F /* that every loop is taken to make */

struct block_estimate {
    float frequency; /* runs for each entry to the function */
    bool cold;       /* every path from it fails */
};

/* Finds the loops too, and does nothing if the estimates are up to date. Relies on the callees'
 * `may_succeed` from analyse_calls(). */
void estimate_frequency(struct function *fn);

/* A block that is newer than the estimates is taken to run once. */
static inline float block_frequency(const struct function *fn, block_id block)
{
    return block < fn->analyses.estimates.count ? fn->analyses.estimates.at[block].frequency : 1;
}

static inline bool is_cold(const struct function *fn, block_id block)
{
    return block < fn->analyses.estimates.count && fn->analyses.estimates.at[block].cold;
}

/* The share of a block's runs that leave by one edge. Needs estimate_frequency(). */
float edge_probability(const struct function *fn, block_id from, uint32_t succ_index);

/* Sets the `frequency` of every function's summary, and estimates its blocks. Needs
 * analyse_calls(). Each external function counts as called once, as it does for solc's `runs`. */
void estimate_calls(struct program *program);

#endif
