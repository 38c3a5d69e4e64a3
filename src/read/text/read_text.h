/* read_text.h - reads solc's --asm listing, which is also the syntax that people write. */
#ifndef EVMSPILL_READ_TEXT_READ_TEXT_H
#define EVMSPILL_READ_TEXT_READ_TEXT_H

#include "read/input.h"

/* Adds the contracts of `text` to `input`, and leaves them for input_link(). */
void read_text(struct input *input, struct blob text, struct arena *scratch);

#endif
