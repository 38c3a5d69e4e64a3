/* recursion.h - whether scheduled code lets recursion go as deep as the input does. */
#ifndef EVMSPILL_COMPILE_RECURSION_H
#define EVMSPILL_COMPILE_RECURSION_H

#include "code/code.h"

/* A call that leads to recursion and has more words under it than in the input, or NULL. */
const struct instr *find_excess(const struct program *program, const struct code *code);

/* For an input that has no heights, where the scheduler has kept as few words under each call as it
 * could: makes those the calls' heights. */
void settle_heights(const struct program *program, const struct code *code);

/* Whether the deepest frame of some recursion may need more words than its levels have saved.
 * `input` is the program as its front end built it, with its call graph analysed. */
bool may_peak_too_high(const struct program *program, const struct code *code,
                       const struct program *input);

#endif
