/* constant_cost.h - the cheapest way to push a word. */
#ifndef EVMSPILL_ANALYSIS_CONSTANT_COST_H
#define EVMSPILL_ANALYSIS_CONSTANT_COST_H

#include "ir/ir.h"

/* Push `seed`, then do each part that is present, in this order. */
struct recipe {
    word seed;
    bool invert_seed;
    uint8_t shift_right;
    uint8_t shift_left;
    bool invert_result;
    float cost;
};

/* `weight` is the bytes that one gas is worth. -O0 always pushes the word itself. */
struct recipe constant_recipe(const struct program *program, word number, float weight);

/* The same for any constant, estimated where its value is not yet known. */
float constant_cost(const struct program *program, value_id constant, float weight);

#endif
