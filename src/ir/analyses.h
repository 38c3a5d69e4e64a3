/* analyses.h - where the results of analysing a function hang.
 *
 * Their types are complete only in the headers of their analyses, so code that does not include
 * one, such as the checker, can neither trust nor disturb it. */
#ifndef EVMSPILL_IR_ANALYSES_H
#define EVMSPILL_IR_ANALYSES_H

#include "support/vec.h"

enum analysis {
    ANALYSIS_DOMINATORS = 1 << 0,
    ANALYSIS_LOOPS = 1 << 1,
    ANALYSIS_FREQUENCY = 1 << 2,
};

/* The vectors are by block. They still describe the old blocks once the CFG is edited, and are
 * emptied when the blocks are renumbered. */
struct analyses {
    unsigned valid; /* enum analysis: those that are up to date */
    VEC(struct dominance) dominators;
    VEC(struct loop_membership) loops;
    VEC(struct block_estimate) estimates;
    struct summary *summary;     /* or NULL */
    const struct relief *relief; /* that the scheduler has asked for, or NULL */
};

/* Gives one of those vectors an element for each block of `fn`. */
#define SIZE_BY_BLOCK(fn, vec)                                                                     \
    ((vec)->count = 0, VEC_RESERVE((fn)->program->arena, (vec), (fn)->blocks.count),               \
     (vec)->count = (fn)->blocks.count)

#endif
