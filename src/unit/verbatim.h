/* verbatim.h - bytes that the input puts in the code as they are. */
#ifndef EVMSPILL_UNIT_VERBATIM_H
#define EVMSPILL_UNIT_VERBATIM_H

#include "support/blob.h"

/* The bytes find the first input on top of the stack, and leave the last output there. */
struct verbatim {
    struct blob bytes;
    uint8_t inputs;
    uint8_t outputs;
};

typedef VEC(struct verbatim) verbatim_vec;

#endif
