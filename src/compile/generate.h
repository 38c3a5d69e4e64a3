/* generate.h - the back end: schedule, place and emit. */
#ifndef EVMSPILL_COMPILE_GENERATE_H
#define EVMSPILL_COMPILE_GENERATE_H

#include "code/code.h"

enum setback {
    SETBACK_NONE = 0,
    SETBACK_HELD = 1 << 0,       /* it holds more words across a recursive call than the input */
    SETBACK_RELOCATION = 1 << 1, /* it is unsafe, and spills what `code` lists */
    SETBACK_NEEDLESS = 1 << 2,   /* it was the copies made to avoid relocation that spilled */
    SETBACK_PEAK =
        1 << 3, /* the deepest frame of a recursion may need more words than the input's */
};

/* Fills in a `code` that has only its `safety`. Relocates the program if it is unsafe and spills.
 * It stops with no code, and returns why, at a setback that is among `avoidable`. */
enum setback generate_code(struct program *program, struct code *code, unsigned avoidable);

#endif
