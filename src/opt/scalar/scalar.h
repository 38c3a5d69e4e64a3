/* scalar.h - the passes over arithmetic and conditions.
 *
 * Each takes canonical functions, leaves them canonical, and returns whether it changed anything.
 * They add no call and no effect, so the summaries of analyse_calls() stay true, though perhaps
 * cautious. */
#ifndef EVMSPILL_OPT_SCALAR_SCALAR_H
#define EVMSPILL_OPT_SCALAR_SCALAR_H

#include "ir/ir.h"

/* Folds constants, applies the algebraic rules, numbers values, and removes constant branches and
 * trivial phis, in one walk. It leaves the forms that other passes may rely on: LT and SLT but no
 * GT or SGT; a constant as args[1] of a commutative operation; ADD(x, -c) for SUB(x, c), with
 * constant offsets summed; shifts for powers of two; and no ISZERO as a branch's condition. */
bool simplify_function(struct function *fn);

/* Removes what no effect depends on: dead cycles of phis and removable calls too. */
bool remove_dead_code(struct function *fn);

/* Does what simplify_function() does, knowing the ranges, bits and order of values from their
 * definitions and from the branches above them. This is what removes checks and masks. */
bool propagate_ranges(struct function *fn);

/* The same for every reachable function, with the ranges of arguments and results carried across
 * calls, at about the same cost. Needs analyse_calls(). */
bool propagate_ranges_across_calls(struct program *program);

/* Makes a loop count its addresses, or its remaining trips, in place of an index. It hides the
 * index from ranges, needs loops that are not yet rotated, and leaves work for simplify_function().
 */
bool reduce_counters(struct function *fn);

/* Chooses the cheapest final forms, which simplify_function() would undo. Needs estimate_calls().
 */
bool lower_for_cost(struct function *fn);

#endif
