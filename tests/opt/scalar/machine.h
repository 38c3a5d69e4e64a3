/* machine.h - random programs in SSA form, and an interpreter for them. */
#ifndef EVMSPILL_TESTS_SCALAR_MACHINE_H
#define EVMSPILL_TESTS_SCALAR_MACHINE_H

#include "analysis/range/range.h"

enum {
    INPUT_WORDS = 4
};

struct outcome {
    bool exhausted;    /* it would have run out of gas, so nothing is promised of it */
    bool out_of_range; /* a value left the range that was claimed for it */
    bool failed;       /* which undoes what it stored */
    uint64_t trace;    /* a hash of what it stored and how it halted */
};

/* A word that is small, or near an edge, more often than not. */
word random_word(uint64_t *seed);

/* Fills an empty program with canonical functions. */
void generate_program(struct program *program, uint64_t seed);

/* CALLDATALOAD(i) yields input[i]. `claims`, if given, has the ranges of each function's values. */
struct outcome run_program(const struct program *program, const word *input,
                           const struct range *const *claims);

#endif
