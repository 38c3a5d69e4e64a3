/* indent.h - JSON for people to read. */
#ifndef EVMSPILL_SOLC_INDENT_H
#define EVMSPILL_SOLC_INDENT_H

#include "support/text.h"

/* `json` is valid. Each member gets a line, with `width` spaces a level, as solc prints it. */
struct blob indent_json(struct blob json, uint32_t width, struct arena *arena);

#endif
