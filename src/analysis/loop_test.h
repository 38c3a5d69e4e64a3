/* loop_test.h - the comparison by which a loop's header decides on another trip. */
#ifndef EVMSPILL_ANALYSIS_LOOP_TEST_H
#define EVMSPILL_ANALYSIS_LOOP_TEST_H

#include "ir/ir.h"

/* The first successor is taken while value < limit, and the second leaves the loop. */
struct loop_test {
    value_id value;
    value_id limit; /* not made within the loop */
};

/* Whether a block heads a loop and ends with such a test. Needs find_loops(). */
bool read_loop_test(const struct function *fn, block_id header, struct loop_test *test);

/* The number that every back edge adds to a phi of a loop's header, or 0. */
word loop_step(const struct function *fn, value_id phi);

bool is_loop_invariant(const struct function *fn, block_id header, value_id value);

#endif
