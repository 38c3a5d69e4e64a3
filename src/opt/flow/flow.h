/* flow.h - the passes over control flow and calls.
 *
 * Each takes canonical functions, leaves them canonical, and returns whether it changed anything.
 * All rely on analyse_calls() and estimate_calls(), whose results may have grown cautious since. */
#ifndef EVMSPILL_OPT_FLOW_FLOW_H
#define EVMSPILL_OPT_FLOW_FLOW_H

#include "ir/ir.h"

/* Joins straight lines of blocks, bypasses empty ones, and drops what follows a call that never
 * returns. It adds no instruction and moves none, so it may follow any pass. */
bool clean_blocks(struct function *fn);

/* Inlines the calls whose gas is worth the bytes. Callees should be optimised first. */
bool inline_calls(struct function *fn);

/* Inlines every function that has one call site, however large. */
bool absorb_functions(struct program *program);

/* Gives the calls that pass the same constants a copy of their callee in which those fold. */
bool specialise_functions(struct program *program);

/* Removes arguments and results that are unused, or the same constant every time. */
bool trim_signatures(struct program *program);

/* Keeps one of each set of equal functions. */
bool merge_functions(struct program *program);

/* Keeps one of each set of equal blocks that fail. */
bool merge_blocks(struct function *fn);

/* Sends an edge past a branch whose outcome is known on that edge. */
bool thread_jumps(struct function *fn);

/* Replaces a loop with a constant number of trips by that many copies of its body. */
bool unroll_loops(struct function *fn);

/* Copies a loop's test to its entry, so that each trip ends with the test and needs no jump. This
 * hides the test from the body, so ranges should have been propagated first. */
bool rotate_loops(struct function *fn);

/* Moves what does not change in a loop to before it, as far as the stack has room. */
bool hoist_invariants(struct function *fn);

/* Moves a computation down to the less frequent path that alone uses it. */
bool sink_values(struct function *fn);

/* Replaces a jump to a short block by a copy of the block. */
bool duplicate_tails(struct function *fn);

/* Replaces a branch that only chooses a value by arithmetic. */
bool convert_branches(struct function *fn);

/* Rebuilds a chain of comparisons of one value, such as the selector, as a table or a search. */
bool rebuild_switches(struct function *fn);

/* Makes one function of halting blocks that differ only in the words that they store. */
bool outline_halts(struct program *program);

/* Replaces a loop that only copies words by one instruction. The loop stays as a fallback, so this
 * should run once. */
bool replace_copy_loops(struct function *fn);

#endif
