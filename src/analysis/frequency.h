/* frequency.h - static estimates of how often blocks and functions run. */
#ifndef EVMSPILL_ANALYSIS_FREQUENCY_H
#define EVMSPILL_ANALYSIS_FREQUENCY_H

#include "ir/ir.h"

#define LOOP_TRIPS 8.0F /* that every loop is taken to make */

/* Sets each block's `cold` and `frequency`, and the loops, unless they are up to date. Relies on
 * the callees' `may_succeed` from analyse_calls(). */
void estimate_frequency(struct function *fn);

/* The share of a block's runs that leave by one edge. Needs estimate_frequency(). */
float edge_probability(const struct function *fn, block_id from, uint32_t succ_index);

/* Sets every function's `frequency`, and its blocks'. Needs analyse_calls(). Each external function
 * counts as called once, as it does for solc's `runs`. */
void estimate_calls(struct program *program);

#endif
